import { computed, onBeforeUnmount, onMounted, ref, type ComputedRef, type Ref } from 'vue';

export const ROW_HEIGHT = 24;
const OVERSCAN = 6;

export interface RowWindow {
  /** The indices of the rows to draw. */
  readonly indices: ComputedRef<number[]>;
  readonly pageSize: ComputedRef<number>;
  scrollTo(index: number): void;
  /** The row at a height on the screen, with the fraction saying how far down it. */
  rowAt(clientY: number): number;
}

/** Which of many equal rows are in view. A general virtualiser measures every row again when their number changes. */
export function useRowWindow(scroller: Readonly<Ref<HTMLElement | null>>, count: () => number): RowWindow {
  const top = ref(0);
  const height = ref(0);
  const measure = (): void => {
    top.value = scroller.value?.scrollTop ?? 0;
    height.value = scroller.value?.clientHeight ?? 0;
  };
  const observer = new ResizeObserver(measure);
  onMounted(() => {
    observer.observe(scroller.value!);
    scroller.value!.addEventListener('scroll', measure, { passive: true });
  });
  onBeforeUnmount(() => observer.disconnect());

  const pageSize = computed(() => Math.ceil(height.value / ROW_HEIGHT));
  return {
    pageSize,
    indices: computed(() => {
      const last = Math.min(count(), Math.floor(top.value / ROW_HEIGHT) + pageSize.value + OVERSCAN);
      const first = Math.max(0, last - pageSize.value - 2 * OVERSCAN);
      return Array.from({ length: last - first }, (_, offset) => first + offset);
    }),
    scrollTo(index) {
      const element = scroller.value;
      if (!element || index < 0) return;
      const y = index * ROW_HEIGHT;
      element.scrollTop = Math.min(y, Math.max(element.scrollTop, y + ROW_HEIGHT - element.clientHeight));
      measure();
    },
    rowAt: (clientY) =>
      (clientY - scroller.value!.getBoundingClientRect().top + scroller.value!.scrollTop) / ROW_HEIGHT,
  };
}
