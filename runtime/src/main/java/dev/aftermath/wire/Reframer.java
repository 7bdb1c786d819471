package dev.aftermath.wire;

/** Rewrites the framing of one reply, so that it can come to a regular end after any byte of its body. */
public interface Reframer {

    /** Takes over the reply's next fragment, the head first, and gives what the client is sent for it. */
    Fragment reframe(Fragment fragment);

    /** The last fragment of a reply that ends early. */
    Fragment end();

    /** Whether the rewritten reply is its connection's last, wherever it ends. */
    boolean closesConnection();
}
