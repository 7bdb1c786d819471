import { html } from 'lit';
import '@vaadin/checkbox';
import '@vaadin/combo-box';
import '@vaadin/text-field';
import { Tab } from './aftermath-shared.js';

/**
 * A form that keeps what was typed, and says at each field what is wrong with it. A subclass gives `rules`, by the
 * names of the fields that count now. Vaadin's own number fields and lists would change a wrong value in silence.
 */
export class Form extends Tab {
  static properties = { ...Tab.properties, _form: { state: true }, _submitted: { state: true } };

  constructor() {
    super();
    this._form = {};
    this._lists = {};
  }

  value(name) {
    return (this._form[name] ?? '').trim();
  }

  problem(name) {
    return this.rules[name]?.(this.value(name)) ?? '';
  }

  get valid() {
    return !Object.keys(this.rules).some((name) => this.problem(name));
  }

  /** Sends the form, unless a field is wrong. */
  submit(send) {
    this._submitted = true;
    if (this.valid) send();
  }

  /** A subclass may change other fields with this one. */
  change(name, value) {
    this._form = { ...this._form, [name]: value };
  }

  _listener(name) {
    return ({ detail: { value } }) => {
      if (value !== (this._form[name] ?? '')) this.change(name, value);
    };
  }

  /** A field that was never touched is wrong only once the form is sent. */
  _shownProblem(name) {
    return this._submitted || name in this._form ? this.problem(name) : '';
  }

  choice(label, name, items, { placeholder = '', width = '12em' } = {}) {
    // A poll brings equal lists anew, which would reset a list that is open.
    if (String(this._lists[name]) !== String(items)) this._lists[name] = items;
    const problem = this._shownProblem(name);
    return html`<vaadin-combo-box label=${label} allow-custom-value placeholder=${placeholder} style="width: ${width}"
      ?clear-button-visible=${Boolean(placeholder)} manual-validation .invalid=${Boolean(problem)} error-message=${problem}
      .items=${this._lists[name]} .value=${this._form[name] ?? ''} @value-changed=${this._listener(name)}></vaadin-combo-box>`;
  }

  field(label, name, { placeholder = '', width = '12em' } = {}) {
    const problem = this._shownProblem(name);
    return html`<vaadin-text-field label=${label} placeholder=${placeholder} style="width: ${width}"
      manual-validation .invalid=${Boolean(problem)} error-message=${problem}
      .value=${this._form[name] ?? ''} @value-changed=${this._listener(name)}></vaadin-text-field>`;
  }

  flag(label, name) {
    return html`<vaadin-checkbox label=${label}
      .checked=${Boolean(this._form[name])} @checked-changed=${this._listener(name)}></vaadin-checkbox>`;
  }
}
