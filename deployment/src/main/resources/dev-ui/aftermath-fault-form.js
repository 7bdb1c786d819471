import { html } from 'lit';
import '@vaadin/button';
import { Form } from './aftermath-form.js';
import { calls, errorCode, moment, oneOf, optional, time, wholeNumber } from './aftermath-inputs.js';

const ON_CONNECTIONS = /^(unavailable|connect-timeout|.*-connections|exhausts-pool)$/;
const TAKES_MOMENT = /^(hangs|resets|closes|ends-stream)$/;
const STATUS = { label: 'Status', rule: wholeNumber(200, 599) };
const SETTINGS = {
  slow: { label: 'Delay', rule: time },
  'responds-with': STATUS,
  'commits-then-responds-with': STATUS,
  'fails-with': { label: 'Error code', rule: errorCode },
  bandwidth: { label: 'Bytes per second', rule: wholeNumber(1) },
  slices: { label: 'Slice size', rule: wholeNumber(1) },
};

/** An example's action, with its usual setting and moment where it needs them. */
const parts = (example) => {
  const [start, usualMoment] = example.split(' at:');
  const [action, usual] = start.split(':');
  return { action, usual, usualMoment };
};
const words = (target) => target?.actions.map((example) => parts(example).action) ?? [];
const term = (name, value) => (value ? [`${name}:${/^[!#-~]+$/.test(value) ? value : JSON.stringify(value)}`] : []);

/** Builds a fault's text form from the choices that fit the target. */
class AftermathFaultForm extends Form {
  willUpdate() {
    if (!('target' in this._form)) this.change('target', this.data[0].name);
  }

  get _target() {
    return this.data.find((target) => target.name === this.value('target'));
  }

  /** Nothing, while the target or the fault is wrong. */
  get _example() {
    return this._target?.actions.map(parts).find(({ action }) => action === this.value('action'));
  }

  get _hasDetails() {
    return Boolean(this._example) && !ON_CONNECTIONS.test(this._example.action);
  }

  get rules() {
    const target = this._target;
    const action = this.value('action');
    return {
      target: oneOf(this.data.map(({ name }) => name), 'target'),
      ...(target && { action: oneOf(words(target), 'fault') }),
      ...(this._hasDetails && {
        ...(SETTINGS[action] && { setting: optional(SETTINGS[action].rule) }),
        ...(TAKES_MOMENT.test(action) && { moment: optional(moment(target.moments)) }),
        on: optional(calls(target)),
        after: optional(wholeNumber(0)),
        every: optional(wholeNumber(1)),
        first: optional(wholeNumber(1)),
      }),
    };
  }

  get _text() {
    const { action, usual, usualMoment } = this._example;
    if (!this._hasDetails) return action;
    const { body, writes, open } = this._form;
    const type = this.value('type');
    return [
      ...(usual ? term(action, this.value('setting') || usual) : [action]),
      ...(action.endsWith('responds-with') ? [...term('header', type && `Content-Type: ${type}`), ...term('body', body)] : []),
      ...(TAKES_MOMENT.test(action) ? term('at', this.value('moment') || usualMoment) : []),
      ...term('on', this.value('on')), ...(writes ? ['writes'] : []), ...(open ? ['on-open-connections'] : []),
      ...['after', 'every', 'first'].flatMap((name) => term(name, this.value(name))),
    ].join(' ');
  }

  /** A change of target or action forgets the choices that belonged to the old one. */
  change(name, value) {
    super.change(name, value);
    if (name === 'action' || name === 'target') super.change('setting', '');
    if (name === 'target' && this._target) {
      ['on', 'writes', 'moment'].forEach((stale) => super.change(stale, ''));
      if (!this._example) super.change('action', words(this._target)[0]);
    }
  }

  _details(target, { action, usual, usualMoment }) {
    const count = (label, name) => this.field(label, name, { width: '6em' });
    return html`
      ${usual ? this.field(SETTINGS[action].label, 'setting', { placeholder: usual }) : ''}
      ${action.endsWith('responds-with') ? [this.field('Content type', 'type'), this.field('Body', 'body')] : ''}
      ${TAKES_MOMENT.test(action) ? this.choice('Moment', 'moment', target.moments, { placeholder: usualMoment ?? 'next-write' }) : ''}
      ${target.protocol === 'tcp' ? '' : this.choice('Calls', 'on', target.operations, { placeholder: 'all' })}
      ${count('After', 'after')} ${count('Every', 'every')} ${count('First', 'first')}
      ${target.protocol === 'tcp' ? '' : this.flag('Only writes', 'writes')}
      ${this.flag('Only on open connections', 'open')}`;
  }

  _apply = () => this.submit(() => this.call('applyByHand', { target: this._target.name, fault: this._text }));

  render() {
    return html`
      <div class="row">
        ${this.choice('Target', 'target', this.data.map(({ name }) => name), { width: '17em' })}
        ${this.choice('Fault', 'action', words(this._target), { width: '17em' })}
        ${this._hasDetails ? this._details(this._target, this._example) : ''}
      </div>
      <div class="row">
        <vaadin-button theme="primary" @click=${this._apply}>Apply</vaadin-button>
        <code class="quiet">${this.valid ? this._text : 'Nothing is applied while a field is wrong.'}</code>
      </div>`;
  }
}
customElements.define('aftermath-fault-form', AftermathFaultForm);
