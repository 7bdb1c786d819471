package dev.aftermath.appointments;

/** One version of one lead. */
record Revision(String leadId, int version) {
    @Override
    public String toString() {
        return leadId + " v" + version;
    }
}
