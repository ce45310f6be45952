import { computed, onBeforeUnmount, onMounted, ref, type ComputedRef, type Ref } from 'vue';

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
  return {
    pageSize,
    indices: computed(() => {
      const last = Math.min(count(), Math.floor(top.value / rowHeight) + pageSize.value + overscan);
      const first = Math.max(0, last - pageSize.value - 2 * overscan);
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
      const element = scroller.value;
      if (!element || index < 0) return;
      const y = index * rowHeight;
      element.scrollTop = Math.min(y, Math.max(element.scrollTop, y + rowHeight - element.clientHeight));
      measure();
    },
    rowAt: (clientY) =>
      (clientY - scroller.value!.getBoundingClientRect().top + scroller.value!.scrollTop) / rowHeight,
  };
}
