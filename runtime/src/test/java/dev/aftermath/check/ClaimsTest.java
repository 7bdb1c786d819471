package dev.aftermath.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.aftermath.Claim;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Claims against what the stores hold. Each row has the fault-free run, a trial, and what is wrong with that. See {@link Script}. */
class ClaimsTest {

    private static String verdict(Rules rules, String faultFree, Claim claim, String trial) {
        Claim usual = claim == Claim.PENDING ? claim : Claim.SUCCEEDED;
        Baseline baseline = new Baseline(
                List.of(
                        new Script(11).play(faultFree).claiming(usual),
                        new Script(12).play(faultFree).claiming(usual)),
                rules);
        return Checks.claims(baseline).check(new Script(13).play(trial).claiming(claim)).violations().stream()
                .map(violation -> violation.kind().word() + " " + String.join(" ", violation.places()))
                .collect(joining(", "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ~wallet#1 balance=$0>$1                     | ~wallet#1 balance=50>51; ~wallet#1 balance=52      | wrong_state wallet.balance
            ~wallet#1 balance=$0>$1                     | ~wallet#1 balance=50>52; ~wallet#1 balance=51      | ''
            ~wallet#1 balance=2000000010>2000000000     | ~wallet#1 balance=2000000020>2000000000            | wrong_state wallet.balance
            ~wallet#1 balance=0>$                       | ~wallet#1 balance=0>7; ~wallet#1 balance=14        | wrong_state wallet.balance
            ~wallet#1 balance=0>$                       | ~wallet#1 balance=0>7; ~wallet#1 balance=0; ~wallet#1 balance=7 | ''
            ~wallet#1 balance=0>$                       | ~wallet#1 balance=0>7; ~wallet#1 balance=9         | ''
            +points#$ n=1$                              | +points#7 n=5; ~points#7 n=10                      | wrong_state points.n
            ~people#$ gone=2030-01-01                   | ~people#7 gone=2030-01-02, ~people#8 gone=2030-01-02 | duplicate_effect people
            ~people#$ gone=2030-01-01, +people#1$ s=new | ~people#7 gone=2030-01-02, ~people#8 gone=2030-01-02, +people#9 s=new | duplicate_effect people
            ~users#$ theme=light>dark lang=de>de        | ~users#7 theme=light>dark lang=de>en               | wrong_state users.lang
            ~users#$ theme=light>dark credit=20>20      | ~users#7 theme=light>dark credit=20>0              | wrong_state users.credit
            ~users#$ theme=light>dark mood=ok>ok        | ~users#7 theme=light>dark mood=bad>ok              | ''
            ~users#$ theme=light>dark                   | ~users#7 theme=light>dark slips=3>4 review=false>true note=x seen=2030-01-01>2030-01-02 | ''
            ~plans#$ until=2030-03-01>2030-04-01        | ~plans#7 until=2030-03-01>2030-04-01; ~plans#7 until=2030-05-01 | wrong_state plans.until
            ~plans#$ until=1900000000>1900086400        | ~plans#7 until=1900000000>1900086400; ~plans#7 until=1900172800 | wrong_state plans.until
            ~plans#$ at=2030-03-01>2030-04-01T10:00:00  | ~plans#7 at=2030-03-01>2030-04-01T10:00:00; ~plans#7 at=2030-04-01T10:00:02 | ''
            +hooks#$ key=random-$; PUT /hooks/1 key=random-$ | +hooks#7 key=random-a; PUT /hooks/1 key=random-b | wrong_state PUT /hooks/{id}.key
            +hooks#$ key=random-$; PUT /hooks/1 key=random-$ | +hooks#7 key=random-a; PUT /hooks/1 key=random-a | ''
            +hooks#$ trace_id=random-$; PUT /hooks/1 trace=random-$ | +hooks#7 trace_id=random-a; PUT /hooks/1 trace=random-b | ''
            +links#$ until=2030-01-01                   | +links#7 until=2900-01-01                          | wrong_state links.until
            POST /coupons @Account @traceparent         | POST /coupons @traceparent                         | wrong_state POST /coupons
            POST /coupons @Account @traceparent         | POST /coupons @Account @Retry-Count                | ''
            +sandbox#c$ cents=10                        | +sandbox#c7 cents=10; ~sandbox#c7 _actions.refund=1 | false_success COMMIT
            +sandbox#c$ cents=10                        | +sandbox#c7 cents=10; ~sandbox#c7 _actions.refund=1; +sandbox#c8 cents=10 | ''
            +sandbox#c$; ~sandbox#c$ _actions.capture=1 | +sandbox#c7; ~sandbox#c7 _actions.capture=1        | ''
            +lines#$ sku=wine                           | -lines#1; +lines#7 sku=wine                        | wrong_state lines
            ~rates#1 to=2030-07-01, +rates#$ n=a        | ~rates#1 to=2030-07-01, +rates#7 n=a; ~rates#7 to=2030-07-01 | wrong_state rates.to
            ~rates#1 at=2030-07-$, +rates#$ n=a         | ~rates#1 at=2030-07-20, +rates#7 n=a; ~rates#7 at=2030-07-20 | ''
            +orders#$ cents=10                          | +orders#7 cents=0                                  | wrong_state orders.cents
            +orders#$ cents=10                          | +orders#7 cents=10; +orders#8 cents=10             | duplicate_effect orders
            +orders#$ cents=10                          | +errors#1 text=timeout                             | false_success orders
            +orders#$ cents=10                          | +errors#1; +errors#2; +orders#7 cents=10 error=x   | ''
            +orders#1 cents=10; +lines#1 order_id=1     | +orders#2 cents=10; +lines#3 order_id=2            | ''
            +orders#$; +lines#5$ order_id=$             | +orders#7; +lines#8 order_id=3                     | wrong_state lines.order_id
            +orders#$; +lines#5$ order_id=$             | +orders#7; +lines#8 order_id=7                     | ''
            POST /items/bulk items=[{"n":1},{"n":2}]    | POST /items n=1; POST /items n=2                   | ''
            POST /items:batchCreate l=a of=[{"n":1}]    | POST /items l=a n=1                                | ''
            POST /items/bulk items=[{"n":1},{"n":2}]    | POST /items n=1                                    | false_success POST /items/bulk
            POST /items/bulk items=[{"n":1}]            | POST /items/bulk items=[{"n":1}]; POST /items n=1  | duplicate_effect POST /items
            POST /items/bulk of=[{"idempotency_key":$}] | POST /items/bulk of=[{"idempotency_key":7}]; POST /items idempotency_key=7 | ''
            POST /charges?cents=10&nonce=$&ref=r$       | POST /charges?cents=0&nonce=7&ref=r7               | wrong_state POST /charges
            POST /charges?cents=10&nonce=1&ref=r$       | POST /charges?cents=10&nonce=7&ref=r7&attempt=2    | ''
            PUT /plans/1 name=pro                       | PUT /plans/0 name=pro                              | wrong_state PUT /plans/{id}
            POST /carts -> 1; PUT /carts/1 n=1          | POST /carts -> 2; PUT /carts/2 n=1                 | ''
            ~wallet#1 balance=20>10                     | ~wallet#2 balance=20>10                            | wrong_state wallet
            -backups#1                                  | -backups#2                                         | wrong_state backups
            +orders#a$; +lines#5$ order=a$              | +orders#123; +lines#8 order=123                    | ''
            +orders#$ cents=10                          | +orders#-7 cents=10                                | ''
            +orders#-$ cents=10                         | +orders#7 cents=10                                 | ''
            ~recent#$ v=[1]>[2]                         | ~recent#7 v=[1]>[3]                                | wrong_state recent
            ~recent#$ v=[1]>[$]                         | ~recent#7 v=[1]>[3]                                | ''
            +orders#$ at=2030-01-01 token=t$            | +orders#7 at=2030-01-02 token=other                | ''
            +orders#$ token=t$                          | +orders#7                                          | wrong_state orders.token
            +jobs#$ attempts=1 version=0                | +jobs#7 attempts=3 version=2 last_error=reset      | ''
            +orders#$ s=new; ~orders#$ s=paid           | +orders#7 s=new                                    | false_success orders.s
            +orders#$ s=new; ~orders#$ s=paid           | +orders#7 s=new; +orders#8 s=new; ~orders#8 s=paid | duplicate_effect orders
            +orders#$ s=new; ~orders#$ s=paid           | +orders#7 s=paid; ~orders#7 s=new                  | wrong_state orders.s
            ~stock#1 held=0>1; ~stock#1 held=0          | ~stock#1 held=0>1                                  | wrong_state stock.held
            +payments#$ s=paid                          | +payments#7 s=failed; +payments#8 s=paid           | ''
            +payments#$ s=paid                          | +payments#7 s=paid; +payments#8 s=again            | duplicate_effect payments
            -coupons#$                                  | -coupons#7; -coupons#8                             | duplicate_effect coupons
            -lines#a$, +lines#$                         | -lines#a, +lines#7; -lines#7, +lines#8             | ''
            +lock#$; +orders#$; -lock#$                 | +lock#7; +orders#7                                 | ''
            +lock#$ s=busy; +orders#$; ~lock#$ s=done   | +lock#7 s=busy; +orders#7                          | ''
            +orders#$; +cache#$                         | +orders#7                                          | ''
            +cache#$; +orders#$; -cache#$               | +cache#7; +orders#7                                | false_success cache
            +orders#$; -cache#a                         | +orders#7                                          | false_success cache
            +cache#$                                    | ;                                                  | false_success cache
            GET /prices; +cache#$                       | GET /prices                                        | ''
            +cache#$; +orders#$; -cache#$               | +cache#7; +cache#8; +orders#7; -cache#8            | ''
            POST /charges n=u$                          | POST /charges n=a1; POST /charges n=b2             | duplicate_effect POST /charges
            POST /charges -> ch$                        | POST /charges -> ch1; POST /refunds of=ch1; POST /charges -> ch2 | ''
            POST /charges -> same                       | POST /charges -> same; POST /charges -> same       | duplicate_effect POST /charges
            POST /charges idempotency_key=k$            | POST /charges idempotency_key=k; POST /charges idempotency_key=k | ''
            PATCH /users/$ s=gold                       | PATCH /users/7 s=gold; PATCH /users/7 s=gold       | ''
            """)
    void aSuccessLeavesWhatTheFaultFreeRunLeaves(String faultFree, String trial, String expected) {
        assertThat(verdict(Rules.STRICT, faultFree, Claim.SUCCEEDED, trial)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            +orders#$, -carts#$                         | +orders#7, -carts#7                                | orders carts
            +orders#$                                   | +orders#7; +errors#1 order=7                       | orders
            +orders#$                                   | +orders#7; -carts#1                                | orders
            +orders#$, +lines#$                         | +orders#7, +lines#7; -orders#7, -lines#7           | ''
            +orders#$ s=new, +lines#1$ o=$; ~orders#$ s=paid | +orders#7 s=new, +lines#8 o=7; ~orders#7 s=failed | ''
            +orders#$ s=new, ~stock#1 n=5>4; ~orders#$ s=paid | +orders#7 s=new, ~stock#1 n=5>4; ~orders#7 s=failed | stock
            +orders#$ s=new; ~orders#$ s=paid           | +orders#7 s=new                                    | ''
            +orders#$ status=0; ~orders#$ status=1      | +orders#7 status=0; ~orders#7 status=2             | ''
            ~orders#$ status=0>1                        | ~orders#7 status=0>2                               | ''
            ~orders#$ status=0>1                        | ~orders#7 status=0>1                               | orders
            +orders#$ cents=5; ~orders#$ charge=c$      | +orders#7 cents=5                                  | ''
            ~people#$ gone=2030-01-01                   | ~people#7 gone=2030-01-02                          | people
            ~stock#$ n=5>4 at=2030-01-01                | ~stock#7 n=5>4 at=2030-01-02; ~stock#7 n=5         | ''
            -cache#$; ~users#$ ok=no>yes                | -cache#7; GET /users                               | cache
            -cache#$; ~users#$ ok=no>yes                | GET /users; -cache#7                               | ''
            POST /charges amount=45 -> ch$              | POST /charges amount=45 -> ch1; POST /refunds of=ch1 amount=40 | /charges
            POST /charges amount=45 -> ch$              | POST /charges amount=45 -> ch1; POST /refunds of=ch1 amount=40; POST /refunds of=ch1 amount=5 | ''
            +lines#$ sku=wine                           | +lines#7 sku=wine; -lines#7, -lines#1              | lines
            ~cache#$ price=19>14                        | ~cache#7 price=19>14                               | cache
            ~cache#$ may=view>edit                      | ~cache#7 may=view>edit; ~cache#7 may=view ttl=none | cache
            ~cache#$ left=19>18                         | ~cache#7 left=19>18                                | ''
            ~seats#$ s=free>held; ~seats#$ s=sold       | ~seats#7 s=free>held                               | seats
            +orders#$ s=paid                            | +orders#7 s=paid; ~orders#7 cancelled_at=2030-01-01 | ''
            ~stock#1 n=5>4 at=2030-01-01>2030-01-02     | ~stock#1 n=5>4; ~stock#1 n=5 at=2030-01-01>2030-01-03 | ''
            ~stock#1 n=5>4                              | ~stock#1 n=5>4; ~stock#1 n=5; ~stock#1 n=6         | stock
            POST /orders; POST /seats                   | POST /orders; POST /seats; DELETE /orders/7        | /seats
            POST /orders; POST /seats                   | POST /orders; POST /seats; DELETE /orders/7; DELETE /seats/1 | ''
            POST /orders; POST /seats                   | POST /orders; POST /seats; POST /orders/7/cancel   | /seats
            POST /seats n=a; POST /seats n=b            | POST /seats n=a; POST /seats n=b; DELETE /seats/1; DELETE /seats/1 | /seats
            POST /seats n=a; POST /seats n=b            | POST /seats n=a; POST /seats n=b; DELETE /seats?order=7 | ''
            PUT /seats/1 s=held; PUT /seats/2 s=held    | PUT /seats/1 s=held; PUT /seats/2 s=held; PUT /seats/2 s=freed | /seats
            PUT /stock/1 n=9                            | PUT /stock/1 n=9; PUT /stock/1 n=10                | ''
            POST /orders; POST /orders/7/lines          | POST /orders; POST /orders/7/lines; DELETE /orders/7 | ''
            POST /holds s=held; PATCH /holds/7 s=sold   | POST /holds s=held                                 | /holds
            POST /holds s=held; PATCH /holds/7 s=sold   | POST /holds s=held; PATCH /holds/7 s=failed        | ''
            POST /charges -> ch$                        | POST /charges -> ch1; POST /refunds of=ch1         | ''
            POST /charges -> ch$                        | POST /charges -> ch1; POST /alerts text=failed     | /charges
            POST /charges -> ch$                        | POST /charges -> ch1; DELETE /charges/ch0          | /charges
            """)
    void aFailureLeavesNothingThatLooksLikeASuccess(String faultFree, String trial, String staying) {
        String expected =
                Stream.of(staying.split(" ")).filter(place -> !place.isEmpty()).collect(joining(" "));
        assertThat(verdict(Rules.STRICT, faultFree, Claim.FAILED, trial)
                        .replaceAll("false_failure |[A-Z]+ |,|/\\{id}", ""))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            +orders#$ s=new; POST /ship; ~orders#$ s=sent | +orders#7 s=new                    | missing_effect orders.s, missing_effect POST /ship
            +orders#$ s=new; POST /ship; ~orders#$ s=sent | +orders#7 s=new; ~orders#7 s=failed | ''
            +outbox#$; POST /ship; -outbox#$              | +outbox#7; -outbox#7               | missing_effect POST /ship
            """)
    void pendingWorkIsDoneOrGivenUpOpenly(String faultFree, String trial, String expected) {
        assertThat(verdict(Rules.STRICT, faultFree, Claim.PENDING, trial)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INSERT credits | INSERT debits | +debits#$            | +debits#7; +credits#1                | ''
            INSERT credits | INSERT debits | +debits#$            | +debits#7; +credits#1; +credits#2    | duplicate_effect credits
            INSERT ledger  | INSERT ledger | +ledger#$ cents=-10  | +ledger#7 cents=-10; +ledger#8 cents=10 | ''
            POST /refunds  | POST /charges | POST /charges        | POST /charges; POST /refunds         | ''
            POST /refunds  | POST /charges | POST /charges        | POST /refunds; POST /charges         | false_failure POST /charges
            """)
    void aDeclaredCompensationUndoesOneEarlierWrite(
            String operation, String undone, String faultFree, String trial, String expected) {
        Rules.Undoing undoing = new Rules.Undoing(places(operation), places(undone));
        Rules rules = new Rules(Set.of(), List.of(), Set.of(), places(), List.of(undoing), any -> true, Set.of());

        assertThat(verdict(rules, faultFree, Claim.FAILED, trial)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            +log#$                     | +log#7; +log#8
            +jobs#$ runs=1             | +jobs#7 runs=2
            +orders#$; POST /audit     | +orders#7
            POST /charges cents=10     | POST /charges cents=0
            """)
    void thePlacesOfAViolationAcceptIt(String faultFree, String trial) {
        String place = verdict(Rules.STRICT, faultFree, Claim.SUCCEEDED, trial).split(" ", 2)[1];
        Rules rules = new Rules(Set.of(), List.of(), Set.of(), places(place), List.of(), any -> true, Set.of());

        assertThat(verdict(rules, faultFree, Claim.SUCCEEDED, trial)).isEmpty();
    }

    @Test
    void twoValuesThatAreMaskedAreSaidToDiffer() {
        Trace usual = new Script(11).play("+users#7 token=abc").claiming(Claim.SUCCEEDED);
        Trace trial = new Script(13).play("+users#7 token=xyz").claiming(Claim.SUCCEEDED);

        assertThat(Checks.claims(new Baseline(List.of(usual, usual), Rules.STRICT))
                        .check(trial)
                        .violations())
                .singleElement()
                .asString()
                .contains("users.token holds another value than in the fault-free run");
    }

    private static Places places(String... places) {
        return new Places(List.of(places), Set.of());
    }
}
