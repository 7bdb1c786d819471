import { html } from 'lit';
import { Tab, badge, table, warnings } from './aftermath-shared.js';

const place = (each) => html`<code>${each.target} ${each.resource}</code>`;

const record = (each) =>
  [place(each), each.id, each.identity, badge(each.duplicate ? 'duplicate' : each.live ? 'live' : 'cancelled'), html`<code>${each.fields}</code>`];

const effect = (each) =>
  [each.call || '', place(each), each.kind, each.identity, html`${badge(each.violation)} ${badge(each.inferred && 'inferred')}`, html`<code>${each.before}</code>`, html`<code>${each.after}</code>`];

class AftermathEffects extends Tab {
  render() {
    const { violations, records, effects, totalEffects, cut, unread } = this.data;
    return html`
      ${warnings(unread)}
      <h3>Violations</h3>
      ${table(['The latest first'], violations, (violation) => [violation], 'None found. Where there is no sandbox, look in the ledger for creations marked repeated too.')}
      <h3>Sandbox records</h3>
      ${table(['Resource', 'Id', 'Identity', '', 'Fields'], records, record, 'No sandbox holds a record.')}
      <h3>Ledger <span class="quiet">the latest ${effects.length} of ${totalEffects.toLocaleString('en')}${cut ? ' that are still kept' : ''}</span></h3>
      ${table(['Call', 'Resource', 'Effect', 'Identity', '', 'Before', 'After'], effects, effect, 'No write has been committed yet.')}`;
  }
}
customElements.define('aftermath-effects', AftermathEffects);
