package dev.aftermath.corpus.provider;

/** The two clients of one payment API. Each HTTP row must get the same verdict on both. */
public enum Provider {
    /** A declared sandbox stands in for it. */
    SANDBOX,
    /** It calls {@link ProviderStub}, of which the explorer sees only the traffic. */
    STUB
}
