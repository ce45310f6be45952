import { computed, nextTick, onBeforeUnmount, onMounted, ref, type ComputedRef, type Ref } from 'vue';

/** Of a list's rows, unless it says otherwise. */
export const ROW_HEIGHT = 24;

export interface RowWindow {
  /** The indices of the rows to draw. */
  readonly indices: ComputedRef<number[]>;
  readonly pageSize: ComputedRef<number>;
  /** The row that an arrow, page, Home or End key leads to. Undefined for any other key. */
  stepFrom(index: number, key: string): number | undefined;
  scrollTo(index: number): void;
  /** The row at a height on the screen, with the fraction saying how far down it. */
  rowAt(clientY: number): number;
}

/** Which of many equal rows are in view. A general virtualiser measures every row again when their number changes. */
export function useRowWindow(
  scroller: Readonly<Ref<HTMLElement | null>>,
  count: () => number,
  rowHeight = ROW_HEIGHT,
  overscan = 6,
): RowWindow {
  const top = ref(0);
  const height = ref(0);
  /** Where `scrollTo` has leapt to. Rows past the edges serve the user's own scrolling, and would double a leap's cost. */
  const leaptTo = ref<number>();
  const measure = (): void => {
    top.value = scroller.value?.scrollTop ?? 0;
    height.value = scroller.value?.clientHeight ?? 0;
  };
  const observer = new ResizeObserver(measure);
  onMounted(() => {
    measure();
    observer.observe(scroller.value!);
    scroller.value!.addEventListener('scroll', measure, { passive: true });
  });
  onBeforeUnmount(() => observer.disconnect());

  const pageSize = computed(() => Math.ceil(height.value / rowHeight));
  /** Answers false if the list is not long enough yet. */
  function bringIntoView(index: number): boolean {
    const element = scroller.value;
    if (!element) return false;
    const y = index * rowHeight;
    const { scrollTop: from, clientHeight } = element;
    const to = Math.min(y, Math.max(from, y + rowHeight - clientHeight));
    if (to !== from) element.scrollTop = to;
    measure();
    if (from === leaptTo.value || Math.abs(to - from) > clientHeight + 2 * overscan * rowHeight)
      leaptTo.value = top.value;
    return Math.abs(top.value - to) < 1;
  }

  return {
    pageSize,
    indices: computed(() => {
      const spare = top.value === leaptTo.value ? 0 : overscan;
      const length = pageSize.value + Math.max(1, 2 * spare);
      const last = Math.min(count(), Math.floor(top.value / rowHeight) - spare + length);
      const first = Math.max(0, last - length);
      return Array.from({ length: last - first }, (_, offset) => first + offset);
    }),
    stepFrom(index, key) {
      const page = Math.max(1, pageSize.value - 1);
      const step = {
        ArrowUp: -1,
        ArrowDown: 1,
        PageUp: -page,
        PageDown: page,
        Home: -Infinity,
        End: Infinity,
      }[key];
      return step === undefined ? undefined : Math.max(0, Math.min(count() - 1, index + step));
    },
    scrollTo(index) {
      // Before Vue has changed the page, measuring it costs no layout.
      if (index >= 0 && !bringIntoView(index)) void nextTick(() => bringIntoView(index));
    },
    rowAt: (clientY) =>
      (clientY - scroller.value!.getBoundingClientRect().top + scroller.value!.scrollTop) / rowHeight,
  };
}
