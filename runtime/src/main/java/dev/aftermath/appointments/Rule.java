package dev.aftermath.appointments;

/** What a run can break. */
public enum Rule {
    CRM_CONTACT_IDENTITY(Kind.DUPLICATE_EFFECT),
    CALENDAR_BOOKING_IDENTITY(Kind.DUPLICATE_EFFECT),
    CONFIRMATION_IDENTITY(Kind.DUPLICATE_EFFECT),
    EVENTUAL_CURRENT_EFFECTS(Kind.MISSING_EFFECT),
    LEAD_IDENTITY_ISOLATION(Kind.MISSING_EFFECT),
    DURABLE_WORK_STATE(Kind.MISSING_EFFECT),
    LATEST_REQUEST_REVISION(Kind.STALE_OVERWRITE),
    OPERATOR_FIELDS_PRESERVED(Kind.STALE_OVERWRITE),
    OPERATOR_STATUS_GUARD(Kind.STALE_OVERWRITE),
    CLOSED_LEAD_NO_ACTIVE_EFFECT(Kind.STALE_OVERWRITE),
    CROSS_SERVICE_REFERENCE(Kind.STALE_OVERWRITE),
    COMPLETE_REQUIRES_CURRENT_EFFECTS(Kind.FALSE_SUCCESS);

    /** What files call a rule's {@code class}. */
    public enum Kind implements Word {
        DUPLICATE_EFFECT,
        MISSING_EFFECT,
        STALE_OVERWRITE,
        FALSE_SUCCESS
    }

    private final Kind kind;

    Rule(Kind kind) {
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
