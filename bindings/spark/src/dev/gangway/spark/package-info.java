/** Volumes that outgrow one GPU, on Spark's executors and its GPU scheduling. */
package dev.gangway.spark;
