package dev.runtrail.capture.file;

/** A file's plain hash, and the number of bytes that gave it. */
record Hashed(String plain, int bytes) {}
