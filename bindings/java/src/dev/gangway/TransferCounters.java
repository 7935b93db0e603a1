package dev.gangway;

/**
 * What a resident array has moved between its two sides.
 *
 * @param uploads refreshes of the device that moved anything
 * @param bytesUploaded their bytes
 * @param downloads refreshes of the host that moved anything
 * @param bytesDownloaded their bytes
 */
public record TransferCounters(
    long uploads, long bytesUploaded, long downloads, long bytesDownloaded) {}
