
// The page: two runs side by side, and the way to open another report.

const ROLES = new Map([
  ['unsafe', 'A worker with a known mistake'],
  ['candidate', 'The worker under test'],
]);

function legend() {
  return el('p.legend', 'Time runs downwards. ',
    el('span.box.fault', 'injected fault'), el('span.box.effect', 'committed by the service'),
    el('span.box.offending', 'breaks a rule'), el('span.box.claim', 'claimed by the caller'));
}

function comparison(runs, caller, chooser) {
  const lanes = [caller, ...distinct(runs.flatMap(run => run.timeline).map(line => line.service).filter(Boolean))];
  const diagrams = runs.map(run => swimlane(run, lanes));
  const section = (title, draw) => {
    const parts = runs.map(draw);
    return parts.some(Boolean) && el('section', el('h2', title),
      el('div.sides', parts.map((part, side) => el('div.card', el('h3', words(runs[side].name)), part))));
  };
  return [
    el('section', el('h2', runs.every(run => run.passed) ? 'What happened' : 'What went wrong'), legend(),
      el('div.sides', runs.map((run, side) => el('div.card.run',
        el('div',
          el('h3', words(run.name), el(`span.badge.${run.passed ? 'good' : 'bad'}`, run.passed ? 'Passed' : 'Failed')),
          el('p.muted', ROLES.has(run.name) && `${ROLES.get(run.name)}: `, el('code', run.variant), run.engine && ` (${run.engine})`),
          chooser(side)),
        verdict(run),
        diagrams[side].element)))),
    runs.some(run => !run.passed) && section('Violations and their witnesses', (run, side) => violations(run, diagrams[side].reveal)),
    section('State before and after', state),
    section('Attempts against effects', attempts),
    section('Pending work', work),
  ].filter(Boolean);
}

function page(report) {
  if (report?.schema_version !== 1 || !report.runs) throw new Error('it is not a report in format 1');
  const runs = Object.entries(report.runs).map(([name, run]) => ({ timeline: [], violations: [], ...run, name }));
  const first = runs.find(run => !run.passed) ?? runs[0];
  const others = runs.filter(run => run !== first);
  const shown = [first, others.find(run => run.passed) ?? others[0]].filter(Boolean);
  const body = el('div');
  const choose = (side, name) => {
    shown[side] = runs.find(run => run.name === name) ?? shown[side];
    draw();
    const card = body.querySelectorAll('.run')[side];
    (card.querySelector('select') ?? card.querySelector('.scroller')).focus();
  };
  const chooser = side => runs.length > 2 && el('label.controls', 'Show',
    Object.assign(el('select', runs.map(run => new Option(words(run.name), run.name, false, run === shown[side]))),
      { onchange: event => choose(side, event.target.value) }));
  const draw = () => body.replaceChildren(...comparison(shown, report.grid ? 'application' : 'worker', chooser));
  draw();
  const { id, title, description } = report.scenario ?? {};
  return [
    el('h1', id !== title && el('span.muted', id, ' '), title),
    description && el('p.lead', description),
    report.summary && el(`p.verdict.${report.passed ? 'good' : 'bad'}`, report.summary),
    grid(report.grid, name => choose(0, name)),
    body,
    reduction(report.reduction),
    report.synthetic && el('footer.muted', 'All data in this report is synthetic, and nothing was sent to anyone.'),
  ].filter(Boolean);
}

const embedded = document.getElementById('report');
const problem = document.getElementById('problem');

/** Shows a report, or says why not and keeps the one that is there. */
async function show(name, size, read) {
  const mebibytes = bytes => number(Math.ceil(bytes / 2 ** 20));
  try {
    if (size > embedded.dataset.limit) {
      throw new Error(`it has ${mebibytes(size)} MiB, and this viewer shows up to ${mebibytes(embedded.dataset.limit)} MiB. `
        + 'The file itself is whole: read it with a tool such as jq');
    }
    const report = JSON.parse(await read());
    document.getElementById('main').replaceChildren(...page(report));
    document.title = `${report.scenario?.id ?? name} · Aftermath report`;
    problem.hidden = true;
  } catch (error) {
    problem.textContent = `Can't show ${name}: ${error.message}.`;
    problem.hidden = false;
  }
}

document.getElementById('open').onchange = async ({ target }) => {
  const [file] = target.files;
  if (file) await show(file.name, file.size, () => file.text());
  // The same file may be chosen again, after another run has rewritten it.
  target.value = '';
};
show('report.json', Number(embedded.dataset.size), () => embedded.textContent);
