import { useSyncExternalStore } from "react";

/** State that outlives the components that show it. It is replaced, never changed. */
export class Store<State extends object> {
  state: State;
  private readonly listeners = new Set<() => void>();

  constructor(state: State) {
    this.state = state;
  }

  /** Gives the function that ends the subscription. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  protected set(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    for (const listener of [...this.listeners]) listener();
  }
}

/** `pick` must give a part of the state or a plain value, not a new object. */
export function useStore<State extends object, Part>(
  store: Store<State>,
  pick: (state: State) => Part,
): Part {
  return useSyncExternalStore(store.subscribe, () => pick(store.state));
}
