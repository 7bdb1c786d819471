
// The page: two runs side by side, and the way to open another report.

const ROLES = new Map([
  ['unsafe', 'A worker with a known mistake'],
  ['candidate', 'The worker under test'],
]);

function legend() {
  return el('p.legend', 'Time runs downwards. ',
    el('span.box.fault', 'injected fault'), el('span.box.effect', 'committed by the service'),
    el('span.box.offending', 'breaks a rule'), el('span.box.claim', 'told to the caller'),
    el('span.witnessed', 'shows a violation'));
}

/** Draws two runs into `body` and the rest about them into `details`, and opens each diagram on the evidence. */
function compare(body, details, runs, explored, chooser) {
  const lanes = lanesOf(runs, explored ? 'application' : 'worker');
  const leads = new Set(runs.flatMap(run => run.violations).map(violation => violation.lead_id).filter(Boolean));
  const tickUnit = explored ? 'second' : 'tick';
  const diagrams = runs.map(run => swimlane(run, lanes, tickUnit, leads));
  const section = (title, draw) => {
    const parts = runs.map(draw);
    return parts.some(Boolean) && el('section', el('h2', title),
      el('div.sides', parts.map((part, side) => el('div.card', el('h3', words(runs[side].name)), part))));
  };
  body.replaceChildren(
    el('section', el('h2', runs.every(run => run.passed) ? 'What happened' : 'What went wrong'), legend(),
      el('div.sides', runs.map((run, side) => el('div.card.run',
        el('div',
          el('h3', words(run.name), el(`span.badge.${run.passed ? 'good' : 'bad'}`, run.passed ? 'Passed' : 'Failed')),
          el('p.muted', ROLES.has(run.name) && `${ROLES.get(run.name)}: `, el('code', run.variant), run.engine && ` (${run.engine})`),
          chooser(side)),
        el('div', verdict(run), stores(run), remedies(run)),
        diagrams[side].element)))));
  details.replaceChildren(el('div',
    runs.some(run => run.violations.length > 0 || run.retry_policy?.errors?.length > 0)
      && section('Violations and their witnesses', (run, side) => violations(run, tickUnit, diagrams[side].reveal)),
    section('State before and after', run => state(run, leads)),
    section('Attempts against effects', run => attempts(run, leads)),
    section('Pending work', run => work(run, leads))));
  // By then the body is on the page.
  queueMicrotask(() => diagrams.forEach(diagram => diagram.open()));
}

/** Every exploration has the id "explore", which says nothing. */
function nameOf({ scenario }) {
  const { id, title } = scenario ?? {};
  return { id: id === 'explore' || id === title ? '' : text(id), title: text(title) };
}

function page(report) {
  const runs = Object.entries(report.runs).map(([name, run]) => ({ timeline: [], violations: [], ...run, name }));
  const first = runs.find(run => !run.passed) ?? runs[0];
  const others = runs.filter(run => run !== first);
  const shown = [first, others.find(run => run.passed) ?? others[0]].filter(Boolean);
  const [body, details] = [el('div'), el('div')];
  const choose = (side, name) => {
    shown[side] = runs.find(run => run.name === name) ?? shown[side];
    draw();
    const card = body.querySelectorAll('.run')[side];
    (card.querySelector('select') ?? card.querySelector('.scroller')).focus();
    card.scrollIntoView({ block: 'start' });
  };
  const chooser = side => runs.length > 2 && el('label.controls', 'Show',
    Object.assign(el('select', runs.map(run => new Option(words(run.name), run.name, false, run === shown[side]))),
      { onchange: event => choose(side, event.target.value) }));
  const draw = () => compare(body, details, shown, Boolean(report.grid), chooser);
  draw();
  const { id, title } = nameOf(report);
  return [
    el('h1', id && el('span.muted', id, ' '), title),
    report.scenario?.description && el('p.lead', report.scenario.description),
    report.summary && el(`p.verdict.${report.passed ? 'good' : 'bad'}`, report.summary),
    body,
    grid(report.grid, runs, name => choose(0, name)),
    details,
    reduction(report.reduction),
    report.synthetic && el('footer.muted', 'All data in this report is synthetic, and nothing was sent to anyone.'),
  ].filter(Boolean);
}

const embedded = document.getElementById('report');
const problem = document.getElementById('problem');

/** Runs `work`, and gives any failure of its as this message, since the browser's own means nothing to the reader. */
function orSay(message, work) {
  try {
    return work();
  } catch {
    throw new Error(message);
  }
}

/** Reads a report.json, or the one that a report.html carries. */
function parse(content) {
  const json = /^\s*</.test(content) ? content.match(/<script id="report"[^>]*>([^<]*)</)?.[1] : content;
  const report = orSay('it is not JSON, or not all of it is there. Choose a report.json or a report.html', () => JSON.parse(json));
  if (report?.schema_version !== 1 || !isRecord(report.runs)) throw new Error('it is not a report in format 1');
  const runs = Object.values(report.runs);
  if (runs.length === 0 || !runs.every(isRecord)) throw new Error('it has no runs');
  return report;
}

/** Shows a report, or says why not and keeps the one that is there. */
async function show(name, size, read) {
  const mebibytes = bytes => number(Math.ceil(bytes / 2 ** 20));
  try {
    if (size > embedded.dataset.limit) {
      throw new Error(`it has ${mebibytes(size)} MiB, and this viewer shows up to ${mebibytes(embedded.dataset.limit)} MiB. `
        + 'The file itself is whole: read it with a tool such as jq');
    }
    const report = parse(await read());
    document.getElementById('main').replaceChildren(...orSay('a part of it is not in format 1', () => page(report)));
    const { id, title } = nameOf(report);
    document.title = `${`${id} ${title}`.trim() || name} · Aftermath report`;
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
