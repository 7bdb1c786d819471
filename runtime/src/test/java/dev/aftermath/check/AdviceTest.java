package dev.aftermath.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a finding tells its reader beyond its kind. See {@link Script}. */
class AdviceTest {

    private static Trace success(int number, String script) {
        return new Script(number).play(script).claiming(Claim.SUCCEEDED);
    }

    private static Baseline baseline(String script) {
        return new Baseline(List.of(success(11, script), success(12, script)), Rules.STRICT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            +orders#$                  | +orders#7; +orders#8                        | Store the work under a unique key
            +mail#$                    | +mail#7; +mail#8                            | Store the message with the work
            GET /fee; +quotes#$ fee=5  | GET /fee [reset]; +quotes#7 fee=0           | Fail the request where a value
            GET /fee; +quotes#$ fee=5  | GET /fee [reset]; GET /fee; +quotes#7 fee=9 | The path that handles this failure
            """)
    void theAdviceFitsTheCause(String faultFree, String trial, String advice) {
        assertThat(Checks.claims(baseline(faultFree)).check(success(13, trial)).violations())
                .singleElement()
                .extracting(Violation::advice)
                .asString()
                .startsWith(advice);
    }

    @Test
    void aWordThatAFieldHoldsIsQuoted() {
        assertThat(Checks.claims(baseline("+wishes#$ title=lamp"))
                        .check(success(13, "+wishes#7 title=unknown"))
                        .violations())
                .extracting(Violation::message)
                .containsExactly(
                        "After a success, wishes.title is 'unknown', and not 'lamp' as in the fault-free run.");
    }

    @Test
    void theStateShowsByHowMuchANumberRoseOrFell() {
        assertThat(Contrast.of(success(13, "~stock#1 n=10>12"), baseline("~stock#1 n=10>9")))
                .containsExactly(new Contrast("stock", "1 changed (n +2)", "1 changed (n -1)"));
    }
}
