package dev.aftermath.corpus.crashes;

import java.util.List;

/** The stores behind these operations. The tests provide them. */
public interface Ledger {

    /** Gives the number of rows that changed. */
    int update(String sql, Object... parameters);

    /** Gives the first column of each row. */
    List<String> query(String sql, Object... parameters);

    /** Charges for an order once, however often it is called. */
    void charge(String order);

    /** Charges once for each key. */
    void charge(String key, String order);

    /** Gives the text of Redis's reply, which is empty for none. */
    String redis(String command, String... arguments);
}
