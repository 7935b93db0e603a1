// The calls that need the JVM on both sides. They become methods of Api, as the C functions do.
#ifndef GANGWAY_JAVA_HELPERS_HPP
#define GANGWAY_JAVA_HELPERS_HPP

#include <gangway/gangway.h>
#include <jni.h>

// gw_copy, where a movable endpoint is the Java array beside it and its value is a byte offset into that.
// For a stack, that array holds the slices' arrays.
gw_status java_copy(JNIEnv* jenv, const gw_endpoint* destination, jobject destination_array,
                    const gw_endpoint* source, jobject source_array, const gw_box* box, gw_stream stream);

// System.gc(), at a moment when no copy holds a Java array: some collectors skip it while one is held.
void java_collect(JNIEnv* jenv);

// gw_stream_when_done, whose report on `waiter` goes to java_take_completion.
gw_status java_watch(JNIEnv* jenv, jobject waiter, gw_stream stream);

// Waits for the next such report, stores its waiter in the array `holder`, and throws its failure, if any.
void java_take_completion(JNIEnv* jenv, jobject holder);

// A direct ByteBuffer over memory that it does not own.
jobject java_buffer_at(JNIEnv* jenv, jlong address, jint capacity);

// The address of a direct buffer's element 0.
jlong java_address_of(JNIEnv* jenv, jobject buffer);

// Sends the log to `receiver`'s static method `log`, or with null to stderr.
gw_status java_route_log(JNIEnv* jenv, jobject receiver);

#endif
