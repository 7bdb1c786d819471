package dev.aftermath;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClaimTest {
    @ParameterizedTest
    @CsvSource({
        "200,SUCCEEDED",
        "201,SUCCEEDED",
        "303,SUCCEEDED",
        "307,UNKNOWN",
        "308,UNKNOWN",
        "202,PENDING",
        "400,FAILED",
        "409,FAILED",
        "499,FAILED",
        "0,UNKNOWN",
        "408,UNKNOWN",
        "425,UNKNOWN",
        "429,UNKNOWN",
        "500,UNKNOWN",
        "599,UNKNOWN"
    })
    void readsAStatus(int status, Claim claim) {
        assertThat(Claim.ofStatus(status)).isEqualTo(claim);
    }

    @Test
    void refusesWhatIsNoFinalStatus() {
        assertThatThrownBy(() -> Claim.ofStatus(100))
                .hasMessage("100 is not a final HTTP status. Give one from 200 to 599, or 0 for no reply.");
    }
}
