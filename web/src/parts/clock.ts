// The slider for the seconds of a garden, which can also run by itself.

import { field } from "../ui/controls";
import { button, element, row } from "../ui/dom";

/** A run takes about this long, but no second longer than the other. */
const [RUN_MILLISECONDS, SLOWEST_MILLISECONDS] = [5000, 350];

export class Clock {
  readonly node: HTMLElement;
  #slider = element("input", { type: "range", min: "0", max: "0" });
  #reading = element("span", { className: "aside reading" });
  #button = button("Watch", () => (this.#timer === undefined ? this.#run() : this.#stop()));
  #timer: number | undefined;
  #onTick: () => void;

  constructor(onTick: () => void) {
    this.#onTick = onTick;
    this.#slider.oninput = () => {
      this.#stop();
      this.#show(this.second);
    };
    this.node = row(this.#button, field("Second", this.#slider), this.#reading);
    this.node.classList.add("clock");
  }

  get second(): number {
    return this.#slider.valueAsNumber;
  }

  /** Goes to the last second of a new growth. */
  reset(last: number): void {
    this.#stop();
    this.#slider.max = `${last}`;
    this.#slider.disabled = this.#button.disabled = last === 0;
    this.#show(last);
  }

  #show(second: number): void {
    this.#slider.valueAsNumber = second;
    this.#reading.textContent = `${second} of ${this.#slider.max}`;
    this.#onTick();
  }

  #run(): void {
    const last = Number(this.#slider.max);
    if (this.second === last) this.#show(0);
    this.#button.textContent = "Pause";
    const tick = () => {
      this.#show(this.second + 1);
      if (this.second === last) this.#stop();
    };
    this.#timer = setInterval(tick, Math.min(SLOWEST_MILLISECONDS, RUN_MILLISECONDS / last));
  }

  #stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#button.textContent = "Watch";
  }
}
