import { LitElement, css, html } from 'lit';
import 'qui-alert';
import 'qui-badge';

const LEVELS = {
  healthy: 'success', struck: 'success', passed: 'success',
  faulted: 'warning', 'being explored': 'warning', waiting: 'warning', running: 'warning', unverified: 'warning', repeated: 'warning', incomplete: 'warning',
  failed: 'error', error: 'error', 'upstream down': 'error', duplicate: 'error', duplicate_effect: 'error', stale_overwrite: 'error',
};

export const badge = (word) =>
  word ? html`<qui-badge small level=${LEVELS[word] ?? 'contrast'}><span>${word}</span></qui-badge>` : '';

export const count = (amount, noun) => `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;

export const name = (text) => html`<code class="name">${text}</code>`;

export const alert = (level, text) => html`<qui-alert level=${level} size="small" permanent><span>${text}</span></qui-alert>`;

export const warnings = (texts) => texts.map((text) => alert('warning', text));

export const table = (columns, rows, cells, empty) => rows.length === 0
  ? html`<p class="quiet">${empty}</p>`
  : html`<div class="scrolls"><table>
      <thead><tr>${columns.map((column) => html`<th>${column}</th>`)}</tr></thead>
      <tbody>${rows.map((row) => html`<tr>${cells(row).map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
    </table></div>`;

/** One tab of the page. `data` is what the last poll gave, and `call(method, arguments)` reaches the application. */
export class Tab extends LitElement {
  static properties = { data: { attribute: false }, call: { attribute: false } };

  static styles = css`
    h3 { margin: var(--lumo-space-l) 0 var(--lumo-space-xs); font-size: var(--lumo-font-size-m); }
    table { width: 100%; border-collapse: collapse; font-size: var(--lumo-font-size-s); }
    th { text-align: left; font-weight: 500; color: var(--lumo-secondary-text-color); }
    th, td { padding: var(--lumo-space-xs) var(--lumo-space-s); border-bottom: 1px solid var(--lumo-contrast-10pct); }
    td { overflow-wrap: break-word; max-width: 40em; vertical-align: baseline; }
    .name { white-space: nowrap; }
    code, pre { font-family: monospace; }
    pre { margin: var(--lumo-space-xs) 0; white-space: pre-wrap; overflow-wrap: anywhere; }
    summary { cursor: pointer; }
    .quiet { color: var(--lumo-secondary-text-color); font-size: var(--lumo-font-size-s); }
    .row { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 var(--lumo-space-m); padding: 0 var(--lumo-space-xs) var(--lumo-space-xs); }
    .row > * { max-width: 100%; }
    .scrolls { overflow-x: auto; }
    .wide { flex: 1; min-width: min(16em, 100%); }
  `;
}
