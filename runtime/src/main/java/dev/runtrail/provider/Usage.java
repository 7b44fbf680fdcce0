package dev.runtrail.provider;

import org.jspecify.annotations.Nullable;

/** What one call of a model API used. Whatever was not reported is null. */
public record Usage(
    String provider,
    @Nullable String model,
    @Nullable Long inputTokens,
    @Nullable Long cachedTokens,
    @Nullable Long outputTokens) {}
