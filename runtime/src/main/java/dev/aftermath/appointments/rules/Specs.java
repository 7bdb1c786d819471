package dev.aftermath.appointments.rules;

import dev.aftermath.appointments.Expected;
import dev.aftermath.appointments.Row;
import dev.aftermath.appointments.RowSpec;
import dev.aftermath.appointments.WorkClaim;
import org.jspecify.annotations.Nullable;

/** Compares what a scenario expects with what a run left. A field that the scenario leaves out allows anything. */
final class Specs {

    private Specs() {}

    static boolean match(RowSpec spec, Row row) {
        return spec.leadId().equals(row.leadId())
                && allows(spec.version(), row.version())
                && allows(spec.slot(), row.slot())
                && allows(spec.displayName(), row.displayName())
                && matchOperatorFields(spec, row)
                && allows(spec.crmId(), row.crmId())
                && allows(spec.bookingId(), row.bookingId());
    }

    static boolean match(Expected.ClaimSpec spec, WorkClaim claim) {
        return spec.state() == claim.state()
                && allows(spec.version(), claim.version())
                && allows(spec.remaining(), claim.remaining());
    }

    static boolean matchOperatorFields(RowSpec spec, Row row) {
        return allows(spec.status(), row.status()) && allows(spec.operatorTags(), row.operatorTags());
    }

    static <T> boolean allows(@Nullable T given, @Nullable T actual) {
        return given == null || given.equals(actual);
    }
}
