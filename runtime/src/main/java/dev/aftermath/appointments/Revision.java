package dev.aftermath.appointments;

/** One version of one lead. */
public record Revision(String leadId, int version) {
    @Override
    public String toString() {
        return leadId + " v" + version;
    }
}
