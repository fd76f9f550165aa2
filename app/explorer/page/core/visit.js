// One showing of one view: its settings, its model, the calls it made, and its end.

import { Calls } from "../parts/calls.js";
import { href } from "./address.js";
import { ask, collect } from "./api.js";

export class Visit {
  #ending = new AbortController();
  signal = this.#ending.signal;
  calls = new Calls();
  models = [];

  constructor({ view, params }, reload) {
    Object.assign(this, { view, params, reload });
  }

  leave() {
    this.#ending.abort();
  }

  /** A call whose answer is shown, and which is therefore listed under the view. */
  ask(call) {
    this.calls.add(call);
    return ask(call, this.signal);
  }

  collect(call) {
    this.calls.add(call);
    return collect(call, this.signal);
  }

  async loadModels() {
    this.models = await collect({ path: ["models"] }, this.signal);
  }

  async findModel(asked) {
    return this.models.find(({ name }) => name === asked) ?? ask({ path: ["models", asked] }, this.signal);
  }

  async loadModel() {
    this.assume({ model: this.models[0].name });
    this.model = await this.findModel(this.params.model);
  }

  /** Writes settings into the address without showing the view again. */
  note(changes) {
    this.signal.throwIfAborted();
    Object.assign(this.params, changes);
    history.replaceState(null, "", href(this.view, this.params));
  }

  /** Settings that the address leaves out. They are written into it, so that a shared one shows the same. */
  assume(defaults) {
    this.note(Object.fromEntries(Object.entries(defaults).filter(([name]) => !this.params[name])));
  }

  /** The address of another view of the same model. */
  link(view, params = {}) {
    return href(view, { model: this.params.model, ...params });
  }

  /** The address of this view with some settings changed. */
  changed(changes) {
    return href(this.view, { ...this.params, ...changes });
  }

  go(address) {
    if (address === location.hash) this.reload();
    else location.hash = address;
  }

  /** Goes on to another view, and leaves no step for Back to return to. */
  redirect(view, params) {
    if (!this.signal.aborted) location.replace(href(view, params));
  }
}
