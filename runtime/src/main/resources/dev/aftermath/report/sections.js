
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
]);

const headline = violation => `${MEANINGS.get(violation.class) ?? words(violation.class)}${violation.service ? ` at ${violation.service}` : ''}`;
const explanation = violation => violation.message ?? `Expected ${text(violation.expected)}, but ${text(violation.actual)}.`;

/** Why a run didn't pass, as pairs of a headline and its detail. */
function reasons(run) {
  return [
    ...run.violations.map(violation => [headline(violation), explanation(violation)]),
    ...(run.unreached_faults ?? []).map(id => ['The run proves nothing', `Fault ${id} never struck.`]),
    ...(run.unreached_tokens ?? []).map(id => ['The run proves nothing', `Token ${id} never fired.`]),
    ...(run.retry_policy?.errors ?? []).map(error => ['Retry-After was not respected', text(error)]),
  ];
}

function verdict(run) {
  const all = reasons(run);
  const faults = run.timeline.filter(line => line.kind === 'fault').length;
  const waiting = pending(run).length;
  return el(`div.verdict.${run.passed ? 'good' : 'bad'}`,
    all.slice(0, 3).map(([title, detail]) => el('p', el('strong', title), el('br'), detail)),
    all.length > 3 && el('p', `And ${number(all.length - 3)} more.`),
    run.passed && el('p', el('strong', 'No rule was broken'), el('br'),
      faults ? `It came through ${count(faults, 'injected fault')}.` : 'No fault struck.',
      waiting > 0 && ` Still to do, and reported as such: ${count(waiting, 'job')}.`));
}

function violations(run, reveal) {
  const errors = run.retry_policy?.errors ?? [];
  const witness = violation => paged(violation.witness ?? [], 20, lines => el('ol.witness', lines.map(line =>
    el('li', button(`Tick ${line.tick}`, () => reveal(line.seq)?.focus()), ' ', text(line.text))))).element;
  const signature = ({ class: kind, rule, service, lead_id, version }) =>
    [kind, rule, service, lead_id, version].filter(part => part != null).join(' / ');
  return [
    run.violations.length === 0 && el('p.muted', 'None.'),
    paged(run.violations, 10, shown => el('div', shown.map(violation => el('article',
      el('h4', headline(violation)), el('code', signature(violation)), el('p', explanation(violation)), witness(violation))))).element,
    errors.length > 0 && table('Retry errors', errors),
  ];
}

function state(run) {
  return run.state && Object.entries(run.state).map(([service, after]) => el('div.group',
    table(`${service}, before`, run.initial_state?.[service]?.items),
    table(`${service}, after`, after.items, row => (row.active === false ? '.muted' : ''))));
}

function attempts(run) {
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
      () => el('div', table('Attempts', ledger.attempts), table('Effects', ledger.effects)))),
  ];
}

const pending = run => (run.claims ?? []).filter(claim => claim.remaining?.length > 0);

function work(run) {
  return run.claims && [table('Unfinished', pending(run)), folded('Every claim', () => table('Claims', run.claims))];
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

/** The explorer's calls against its faults. A cell with a run of its own opens it. */
function grid(cells, open) {
  if (!cells?.length) return null;
  const faults = distinct(cells.map(cell => cell.fault));
  const byCall = new Map(cells.map(cell => [cell.call, new Map()]));
  cells.forEach(cell => byCall.get(cell.call).set(cell.fault, cell));
  const draw = cell => {
    if (!cell) return el('td.muted', 'not tried');
    if (cell.findings.length === 0) return cell.struck ? el('td.good', 'safe') : el('td.muted', 'did not strike');
    const found = cell.findings.map(words).join(', ');
    return el('td.bad', cell.run ? button(found, () => open(cell.run)) : found);
  };
  const heading = (name, scope) => withAttributes(el('th', name), { scope });
  return el('section', el('h2', 'Each fault on each call'),
    paged([...byCall], 50, rows => scroller('Calls against faults', el('table.grid',
      el('thead', el('tr', ['Call', ...faults].map(name => heading(name, 'col')))),
      el('tbody', rows.map(([call, row]) => el('tr', heading(call, 'row'), faults.map(fault => draw(row.get(fault))))))))).element);
}
