package dev.aftermath.trial;

/** What came of an attempt to let the application go on. */
enum Step {
    /** A timer has fired, or the clock has moved. */
    TAKEN,
    /** A timer lies ahead, but the application is still at work. */
    NOT_YET,
    /** No timer lies ahead. */
    NONE
}
