
// An exploration's calls against its faults.

const hasFindings = cell => cell?.findings.length > 0;

/** A cell has a button for each run that shows one of its findings. */
function gridCell(cell, runs, open) {
  if (!cell) return el('td.muted.untried', 'not tried');
  if (!cell.struck) return el('td.muted', 'did not strike');
  if (!hasFindings(cell)) {
    return cell.safe ?? runs.every(run => run.passed) ? el('td.good', 'safe') : el('td.muted', 'nothing new');
  }
  const own = (cell.runs ?? [cell.run]).flatMap(name => runs.filter(run => run.name === name));
  const several = own.length > cell.findings.length;
  const label = run => run.violations.map(found => words(found.class) + (several ? ` at ${found.service}` : '')).join(', ');
  const shown = own.flatMap(run => run.violations).map(found => found.class);
  return el('td.bad', own.map(run => button(label(run), () => open(run.name))),
    cell.findings.filter(kind => !shown.includes(kind)).map(kind => el('div', words(kind))));
}

/** The calls and the faults that led to a finding come first. */
function grid(cells, runs, open) {
  if (!cells?.length) return null;
  const ordered = firstThose(hasFindings, cells);
  const faults = distinct(ordered.map(cell => cell.fault));
  const byCall = new Map(ordered.map(cell => [cell.call, new Map()]));
  cells.forEach(cell => byCall.get(cell.call).set(cell.fault, cell));
  const heading = (name, scope) => withAttributes(el('th', name), { scope });
  const drawRow = ([call, row]) => el('tr', heading(call, 'row'),
    faults.map(fault => withAttributes(gridCell(row.get(fault), runs, open), { 'data-fault': fault })));
  return el('section', el('h2', 'Each fault on each call'),
    paged([...byCall], 50, rows => scroller('Calls against faults', el('table.grid',
      el('thead', el('tr', ['Call', ...faults].map(name => heading(name, 'col')))),
      el('tbody', rows.map(drawRow))))).element,
    el('p.muted.key', '"#1" is the first such call. A run is one request of the caller, so "in run 2" is its retry, which comes only after an earlier fault. '
      + '"Nothing new" means that the fault added no finding: its trials may still have gone wrong for that earlier one.'));
}
