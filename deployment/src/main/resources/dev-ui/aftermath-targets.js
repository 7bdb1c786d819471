import { html } from 'lit';
import '@vaadin/button';
import { Tab, badge, name, table } from './aftermath-shared.js';
import './aftermath-fault-form.js';

/** Every target with its last verdict, the form that breaks one, and the faults so far. */
class AftermathTargets extends Tab {
  _target = (target) => {
    const amongAll = target.protocol !== 'pool' && target.actions.length > 0;
    const last = this.data.faults.findLast((fault) =>
      fault.target.split(' and ').includes(target.name) || (amongAll && fault.target === 'all targets'));
    return [
      name(target.name),
      target.state === 'left alone' ? '' : target.protocol,
      target.address,
      html`${badge(target.state)} <span class="quiet">${['healthy', 'faulted'].includes(target.state) ? '' : target.detail}</span>`,
      target.protocol === 'pool' || target.actions.length === 0 ? '' : target.calls.toLocaleString('en'),
      last ? html`<code>${last.fault}</code> ${badge(last.outcome)}` : '',
    ];
  };

  _fault = (fault) => [
    html`<code>${fault.fault}</code>`,
    name(fault.target),
    badge(fault.outcome),
    fault.verdict,
    fault.open
      ? html`<vaadin-button theme="small" @click=${() => this.call('endFault', { id: fault.id })}>End</vaadin-button>
          <span class="quiet">${fault.secondsLeft == null ? '' : `An agent's. Expires in ${fault.secondsLeft} s.`}</span>`
      : html`<span class="quiet">ended</span>`,
  ];

  render() {
    const breakable = this.data.targets.filter((target) => target.actions.length > 0);
    return html`
      ${table(['Target', 'Protocol', 'Real address', 'State', 'Calls', 'Last fault'], this.data.targets, this._target,
        'This application has no dependency that Aftermath knows. Declare one with quarkus.aftermath.targets.')}
      ${breakable.length ? html`<h3>Break something</h3>
        <aftermath-fault-form .data=${breakable} .call=${this.call}></aftermath-fault-form>` : ''}
      <h3>Faults, and the guard's verdicts</h3>
      ${table(['Fault', 'Target', 'Verdict', '', ''], this.data.faults.toReversed(), this._fault, 'No fault has been applied yet.')}`;
  }
}
customElements.define('aftermath-targets', AftermathTargets);
