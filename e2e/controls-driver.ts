import type { Locator, Page } from '@playwright/test';
import { expect } from './support';

/** Finds the window's controls by name, and works its fields and dialogs. */
export function driveControls(page: Page) {
  const dialog = page.getByRole('dialog');
  const named = (role: Parameters<Page['getByRole']>[0], name: string, within: Locator | Page = page) =>
    within.getByRole(role, { name, exact: true });
  const button = (name: string) => named('button', name);
  const field = (name: string) => named('region', 'Inspector').getByLabel(name, { exact: true });

  async function type(into: Locator, text: string) {
    await into.fill(text);
    await into.press('Enter');
  }

  async function confirm(name: string) {
    await named('button', name, dialog).click();
    await expect(dialog).toHaveCount(0);
  }

  async function pick(opener: Locator, search: string) {
    await opener.click();
    await type(dialog.getByPlaceholder('Search'), search);
    await expect(dialog).toHaveCount(0);
  }

  return { dialog, named, button, field, type, confirm, pick };
}
