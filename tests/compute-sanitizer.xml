<?xml version="1.0" encoding="utf-8"?>
<!-- The driver tells a kernel's parameter count only by refusing the index past the last. -->
<ComputeSanitizerOutput>
  <record>
    <kind>Api</kind>
    <what>
      <api>cuFuncGetParamInfo</api>
      <result>1</result>
    </what>
  </record>
</ComputeSanitizerOutput>
