import { html } from 'lit';
import '@vaadin/button';
import { Tab, badge, name, table } from './aftermath-shared.js';
import './aftermath-fault-form.js';

/** Every target with its open faults or else its last, the form that breaks one, and the faults so far. */
class AftermathTargets extends Tab {
  _target = (target) => {
    const amongAll = target.protocol !== 'pool' && target.actions.length > 0;
    const own = this.data.faults.filter((fault) =>
      fault.target.split(' and ').includes(target.name) || (amongAll && fault.target === 'all targets'));
    const open = own.filter((fault) => fault.open);
    return [
      name(target.name),
      target.state === 'left alone' ? '' : target.protocol,
      target.address,
      html`${badge(target.state)} <span class="quiet">${['healthy', 'faulted', 'being explored'].includes(target.state) ? '' : target.detail}</span>`,
      target.protocol === 'pool' || target.actions.length === 0 ? '' : target.calls.toLocaleString('en'),
      (open.length > 0 ? open : own.slice(-1)).map((fault) =>
        html`<div><code>${fault.fault}</code> ${badge(fault.outcome)} <span class="quiet">${fault.open ? '' : 'ended'}</span></div>`),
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
      ${table(['Target', 'Protocol', 'Real address', 'State', 'Calls', 'Faults'], this.data.targets, this._target,
        'This application has no dependency that Aftermath knows. Declare one with quarkus.aftermath.targets.')}
      ${breakable.length ? html`<h3>Break something</h3>
        <aftermath-fault-form .data=${breakable} .call=${this.call}></aftermath-fault-form>` : ''}
      <h3>Faults, and the guard's verdicts</h3>
      ${table(['Fault', 'Target', 'Verdict', '', ''], this.data.faults.toReversed(), this._fault, 'No fault has been applied yet.')}`;
  }
}
customElements.define('aftermath-targets', AftermathTargets);
