
// The parts of a report. One that has nothing to show gives nothing.

const MEANINGS = new Map([
  ['duplicate_effect', 'The same thing was done twice'],
  ['missing_effect', 'Work was never done'],
  ['stale_overwrite', 'Old data won over new'],
  ['false_success', 'Success was claimed for work that was not done'],
  ['false_failure', 'Failure was claimed, but the work stands'],
  ['unsafe_retry', 'A retry came too soon or too often'],
  ['no_recovery', 'It stayed broken after the fault ended'],
  ['check_failed', 'A check failed'],
  ['wrong_state', 'A wrong value was left'],
  ['unresolved_outcome', 'The caller never got a definite answer'],
  ['race_anomaly', 'A race left a wrong result'],
]);

const headline = violation => `${MEANINGS.get(violation.class) ?? words(violation.class)}${violation.service ? ` at ${violation.service}` : ''}`;
const explanation = violation => violation.message ?? `Expected ${text(violation.expected)}, but ${text(violation.actual)}.`;

/** Why a run didn't pass, as pairs of a headline and its detail. */
function reasons(run) {
  return [
    ...run.violations.map(violation => [headline(violation), explanation(violation)]),
    ...(run.problems ?? []).map(problem => ['It did not succeed', problem]),
    ...(run.unreached_faults ?? []).map(id => ['The run proves nothing', `Fault ${id} never struck.`]),
    ...(run.unreached_tokens ?? []).map(id => ['The run proves nothing', `Token ${id} never fired.`]),
    ...(run.retry_policy?.errors ?? []).map(error => ['Retry-After was not respected', text(error)]),
  ];
}

function verdict(run) {
  const all = reasons(run);
  const faults = run.timeline.filter(isFault).length;
  const waiting = pending(run).length;
  return el(`div.verdict.${run.passed ? 'good' : 'bad'}`,
    all.slice(0, 3).map(([title, detail]) => el('p', el('strong', title), el('br'), detail)),
    all.length > 3 && el('p', `And ${number(all.length - 3)} more.`),
    run.passed && el('p', el('strong', 'No rule was broken'), el('br'),
      faults ? `It came through ${count(faults, 'injected fault')}.` : 'No fault struck.',
      waiting > 0 && ` Still to do, and reported as such: ${count(waiting, 'job')}.`));
}

/** What to do about a run's findings, as the test's failure says it. */
function remedies(run) {
  const all = key => distinct(run.violations.map(violation => violation[key]).filter(Boolean));
  return [
    all('advice').map(advice => el('p', el('strong', 'Next: '), advice)),
    all('allowing').map(line => copyable('If this is meant', line)),
    run.replay && copyable('Replay', run.replay),
  ];
}

/** What a trial did to each table or resource, beside what the runs that it is measured by do. */
function stores({ stores: state }) {
  return state?.rows.length > 0 && table('What the stores hold',
    state.rows.map(row => ({ place: row.place, in_this_run: row.actual, [state.measure]: row.expected })),
    row => (row.in_this_run === row[state.measure] ? '' : '.bad'));
}

function violations(run, tickUnit, reveal) {
  const errors = run.retry_policy?.errors ?? [];
  const witness = violation => paged(evidence(violation), 20, lines => el('ol.witness', lines.map(line =>
    el('li', button(`${words(tickUnit)} ${line.tick}`, () => reveal(line.seq)?.focus()), ' ', text(line.text))))).element;
  const signature = ({ class: kind, rule, service, lead_id, version }) =>
    [kind, rule, service, lead_id, version].filter(part => part != null).join(' / ');
  return [
    run.violations.length === 0 && el('p.muted', 'None.'),
    paged(run.violations, 10, shown => el('div', shown.map(violation => el('article',
      el('h4', headline(violation)), el('code', signature(violation)), el('p', explanation(violation)), witness(violation))))).element,
    errors.length > 0 && table('Retry errors', errors),
  ];
}

/** The rows of the leads that a violation is about come first. */
const leadsFirst = (leads, rows) => firstThose(row => leads.has(row.lead_id), rows ?? []);

function state(run, leads) {
  const places = new Set(run.violations.map(violation => `${violation.service} ${violation.lead_id}`));
  return run.state && Object.entries(run.state).map(([service, after]) => el('div.group',
    table(`${service}, before`, leadsFirst(leads, run.initial_state?.[service]?.items)),
    table(`${service}, after`, leadsFirst(leads, after.items),
      row => (row.active === false ? '.muted' : places.has(`${service} ${row.lead_id}`) ? '.witnessed' : ''))));
}

/** An effect whose rows keep only their id and the fields that it changed. */
function withChangesOnly({ before = [], after = [], ...effect }) {
  const changes = (rows, others) => rows.flatMap(row => {
    const other = others.find(each => each.id === row.id);
    const changed = Object.entries(row).filter(([key, value]) => !other || text(value) !== text(other[key]));
    return changed.length > 0 ? [{ id: row.id, ...Object.fromEntries(changed) }] : [];
  });
  return { ...effect, before: changes(before, after), after: changes(after, before) };
}

function attempts(run, leads) {
  const totals = new Map();
  for (const { service, kind } of run.timeline.filter(line => line.service)) {
    const total = totals.get(service) ?? { service, write_attempts: 0, faults: 0, committed_effects: 0 };
    total.write_attempts += kind === 'attempt';
    total.faults += kind === 'fault';
    total.committed_effects += kind === 'effect';
    totals.set(service, total);
  }
  return [
    table('Writes by service', [...totals.values()]),
    Object.entries(run.state ?? {}).map(([service, ledger]) => folded(`Each attempt and effect at ${service}`,
      () => el('div', table('Attempts', leadsFirst(leads, ledger.attempts)),
        table('Effects', leadsFirst(leads, ledger.effects).map(withChangesOnly))))),
  ];
}

const pending = run => (run.claims ?? []).filter(claim => claim.remaining?.length > 0);

function work(run, leads) {
  return run.claims && [table('Unfinished', leadsFirst(leads, pending(run))),
    folded('Every claim', () => table('Claims', leadsFirst(leads, run.claims)))];
}

const REDUCTION_STATUS = new Map([
  ['reproduced', 'The failure remains, and no single optional token can be deleted without losing it.'],
  ['budget_exhausted', 'The failure remains, but the budget ran out: something smaller may show it too.'],
  ['target_not_reproduced', 'Nothing was reduced, because the whole scenario does not show the failure.'],
  ['not_eligible', 'This scenario is not eligible for reduction.'],
]);

function reduction(result) {
  return result && el('section', el('h2', 'Reduction'),
    el('p.muted', "A token is one step of the scenario's schedule, such as a delivery or a restart."),
    el('p', el('strong', `From ${count(result.original_tokens, 'token')} to ${number(result.remaining_tokens)}. `),
      REDUCTION_STATUS.get(result.status), ' ', result.reason),
    el('p.muted', `${count(result.replay_pairs, 'pair')} of replays. Minimality: `, el('code', result.minimality)),
    table('Deletions tried', result.evidence),
    result.scenario && table('The schedule that remains', result.scenario.schedule));
}
