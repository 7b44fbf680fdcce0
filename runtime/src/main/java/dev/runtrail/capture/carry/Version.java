package dev.runtrail.capture.carry;

/**
 * A file as it was read.
 *
 * @param isNew it was written during the run, so it cannot show that restricted text is also public
 */
record Version(String path, String hash, long size, boolean isWatched, boolean isNew) {}
