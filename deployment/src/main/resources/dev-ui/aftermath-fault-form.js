import { html } from 'lit';
import '@vaadin/button';
import '@vaadin/checkbox';
import '@vaadin/combo-box';
import '@vaadin/integer-field';
import '@vaadin/text-field';
import { Tab } from './aftermath-shared.js';

const ON_CONNECTIONS = /^(unavailable|connect-timeout|.*-connections|exhausts-pool)$/;
const TAKES_MOMENT = /^(hangs|resets|closes|ends-stream)$/;
const SETTINGS = {
  slow: 'Delay', 'responds-with': 'Status', 'commits-then-responds-with': 'Status',
  'fails-with': 'Error code', bandwidth: 'Bytes per second', slices: 'Slice size',
};

/** An example's action, with its usual setting and moment where it needs them. */
const parts = (example) => {
  const [start, usualMoment] = example.split(' at:');
  const [action, usual] = start.split(':');
  return { action, usual, usualMoment };
};
const word = (example) => parts(example).action;
const term = (name, value) => (value ? [`${name}:${/^[!#-~]+$/.test(value) ? value : JSON.stringify(value)}`] : []);

/** Builds a fault's text form from the choices that fit the target. */
class AftermathFaultForm extends Tab {
  static properties = { ...Tab.properties, _form: { state: true } };

  constructor() {
    super();
    this._form = {};
  }

  get _target() {
    return this.data.find((target) => target.name === this._form.target) ?? this.data[0];
  }

  get _example() {
    return this._target.actions.find((example) => word(example) === this._form.action) ?? this._target.actions[0];
  }

  get _text() {
    const { setting, on, first, every, after, moment, type, body, writes, open } = this._form;
    const { action, usual, usualMoment } = parts(this._example);
    if (ON_CONNECTIONS.test(action)) return action;
    return [
      ...(usual ? term(action, setting || usual) : [action]),
      ...(action.endsWith('responds-with') ? [...term('header', type && `Content-Type: ${type}`), ...term('body', body)] : []),
      ...(TAKES_MOMENT.test(action) ? term('at', moment || usualMoment) : []),
      ...term('on', on), ...(writes ? ['writes'] : []), ...(open ? ['on-open-connections'] : []),
      ...term('after', after), ...term('every', every), ...term('first', first),
    ].join(' ');
  }

  /** A change of target or action forgets the choices that belonged to the old one. */
  _set(name, ...stale) {
    return ({ detail: { value } }) => {
      if (value === (this._form[name] ?? '')) return;
      this._form = { ...this._form, ...Object.fromEntries(stale.map((key) => [key, ''])), [name]: value };
    };
  }

  // A poll brings equal lists anew, which would reset a list that is open.
  _items(name, items) {
    this._lists ??= {};
    if (String(this._lists[name]) !== String(items)) this._lists[name] = items;
    return this._lists[name];
  }

  _choice(label, name, items, placeholder) {
    return html`<vaadin-combo-box label=${label} allow-custom-value clear-button-visible placeholder=${placeholder}
      .items=${this._items(name, items)} .value=${this._form[name] ?? ''} @value-changed=${this._set(name)}></vaadin-combo-box>`;
  }

  _field(label, name, placeholder = '') {
    return html`<vaadin-text-field label=${label} placeholder=${placeholder}
      .value=${this._form[name] ?? ''} @value-changed=${this._set(name)}></vaadin-text-field>`;
  }

  _count(label, name) {
    return html`<vaadin-integer-field label=${label} min="1" style="width: 6em"
      .value=${this._form[name] ?? ''} @value-changed=${this._set(name)}></vaadin-integer-field>`;
  }

  _flag(label, name) {
    return html`<vaadin-checkbox label=${label}
      .checked=${Boolean(this._form[name])} @checked-changed=${this._set(name)}></vaadin-checkbox>`;
  }

  _details(target, { action, usual, usualMoment }) {
    return html`
      ${usual ? this._field(SETTINGS[action], 'setting', usual) : ''}
      ${action.endsWith('responds-with') ? [this._field('Content type', 'type'), this._field('Body', 'body')] : ''}
      ${TAKES_MOMENT.test(action) ? this._choice('Moment', 'moment', target.moments, usualMoment ?? 'next-write') : ''}
      ${target.protocol === 'tcp' ? '' : this._choice('Calls', 'on', target.operations, 'all')}
      ${this._count('After', 'after')} ${this._count('Every', 'every')} ${this._count('First', 'first')}
      ${target.protocol === 'tcp' ? '' : this._flag('Only writes', 'writes')}
      ${this._flag('Only on open connections', 'open')}`;
  }

  render() {
    const target = this._target;
    const action = word(this._example);
    return html`
      <div class="row">
        <vaadin-combo-box label="Target" style="width: 17em" .items=${this._items('target', this.data.map(({ name }) => name))}
          .value=${target.name} @value-changed=${this._set('target', 'on', 'writes', 'moment', 'setting')}></vaadin-combo-box>
        <vaadin-combo-box label="Fault" style="width: 17em" .items=${this._items('action', target.actions.map(word))}
          .value=${action} @value-changed=${this._set('action', 'setting')}></vaadin-combo-box>
        ${ON_CONNECTIONS.test(action) ? '' : this._details(target, parts(this._example))}
      </div>
      <div class="row">
        <vaadin-button theme="primary" @click=${() => this.call('applyByHand', { target: target.name, fault: this._text })}>Apply</vaadin-button>
        <code class="quiet">${this._text}</code>
      </div>`;
  }
}
customElements.define('aftermath-fault-form', AftermathFaultForm);
