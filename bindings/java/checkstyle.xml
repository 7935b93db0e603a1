<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is google-java-format's job, so this holds only what a formatter cannot see. -->
<module name="Checker">
  <module name="FileLength"><property name="max" value="500"/></module>
  <module name="LineLength"><property name="max" value="110"/></module>
  <!-- That test needs an OpenGL context, which Java 17 can get only through C. -->
  <module name="SuppressionSingleFilter">
    <property name="checks" value="IllegalToken"/>
    <property name="files" value="OpenGlTest.java"/>
  </module>
  <module name="TreeWalker">
    <module name="MissingJavadocType"><property name="scope" value="protected"/></module>
    <module name="MissingJavadocMethod"><property name="scope" value="protected"/></module>
    <module name="InvalidJavadocPosition"/>
    <module name="SummaryJavadoc"/>

    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>
    <module name="ConstantName"/>

    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="NoFinalizer"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="StringLiteralEquality"/>
    <module name="OneTopLevelClass"/>
    <!-- SWIG writes every native method, and no check may depend on -ea. -->
    <module name="IllegalToken"><property name="tokens" value="LITERAL_NATIVE, LITERAL_ASSERT"/></module>
  </module>
</module>
