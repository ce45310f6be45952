let next: Promise<void> | undefined;

/** Resolves once the page has been painted as it is now. All who wait for one frame go on together. */
export function painted(): Promise<void> {
  return (next ??= new Promise((resolve) =>
    requestAnimationFrame(() => {
      next = undefined;
      setTimeout(resolve);
    }),
  ));
}
