import { readFileSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Browser, JSHandle, Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { build, type Rolldown } from 'vite';
import type { LoadOptions, View } from '../../renderer/drawing';
import { launchChromium } from '../support/chromium';
import type { DrawOptions, EaselPage } from './page';

export type Rgb = readonly [number, number, number];
export type Files = Record<string, string | Buffer | object>;

/** Every request is answered by the test itself, so nothing listens at this name. */
const ORIGIN = 'http://easel.test';
const POLICY = "default-src 'self'";

/** A picture that was drawn. */
export class Shot {
  readonly image: PNG;

  constructor(readonly png: Buffer) {
    this.image = PNG.sync.read(png);
  }

  at(x: number, y: number): Rgb {
    const { data, width } = this.image;
    const at = (Math.floor(y) * width + Math.floor(x)) * 4;
    return [data[at], data[at + 1], data[at + 2]];
  }

  /** How many pixels pass the test, and the rectangle round them. */
  find(test: (color: Rgb) => boolean): {
    count: number;
    left: number;
    top: number;
    right: number;
    bottom: number;
  } {
    const found = { count: 0, left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (let y = 0; y < this.image.height; y++) {
      for (let x = 0; x < this.image.width; x++) {
        if (!test(this.at(x, y))) continue;
        found.count++;
        found.left = Math.min(found.left, x);
        found.top = Math.min(found.top, y);
        found.right = Math.max(found.right, x + 1);
        found.bottom = Math.max(found.bottom, y + 1);
      }
    }
    return found;
  }
}

let script: Promise<string> | undefined;

async function bundle(): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    build: {
      write: false,
      minify: false,
      lib: { entry: join(import.meta.dirname, 'page.ts'), formats: ['iife'], name: 'page' },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

/** Draws scenes in Chromium through the public loader, under a strict content security policy. */
export class Easel {
  /** Uncaught errors, and whatever WebGL or Pixi complained of. */
  readonly errors: string[] = [];
  /** What the page can fetch, by path. An object is served as JSON. */
  files: Files = {};
  private folder?: string;
  private handle!: JSHandle<EaselPage>;

  private constructor(
    private readonly browser: Browser,
    readonly page: Page,
  ) {}

  static async open({ webgl = true } = {}): Promise<Easel> {
    const code = await (script ??= bundle());
    const browser = await launchChromium(webgl ? undefined : ['--disable-3d-apis']);
    const easel = new Easel(browser, await browser.newPage());
    const { page, errors } = easel;
    page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
    page.on('console', (message) => {
      if (/PixiJS|GL_INVALID|WebGL: |Security Policy|ERROR:/.test(message.text()))
        errors.push(message.text());
    });
    await page.route('**', (route) => {
      const path = decodeURIComponent(new URL(route.request().url()).pathname).slice(1);
      if (path === 'page.js')
        return route.fulfill({ contentType: 'text/javascript; charset=utf-8', body: code });
      if (path === '') {
        const headers = { 'content-type': 'text/html', 'content-security-policy': POLICY };
        return route.fulfill({ headers, body: '<!doctype html><script src="page.js"></script>' });
      }
      const body = easel.read(path);
      return route.fulfill(
        body === undefined ? { status: 404 } : { contentType: 'application/octet-stream', body },
      );
    });
    await page.goto(`${ORIGIN}/`);
    easel.handle = await page.evaluateHandle('easel');
    return easel;
  }

  /** Shows a scene made of these entities, written as in a file. */
  async show(entities: readonly object[], files: Files = {}, options: LoadOptions = {}): Promise<void> {
    this.folder = undefined;
    this.files = { ...files, 'test.scene': { format_version: 10, entities } };
    await this.load('test.scene', options);
  }

  /** Shows a scene file of the project in `folder`. */
  async showFile(folder: string, scene: string, options: LoadOptions = {}): Promise<void> {
    this.folder = folder;
    this.files = {};
    await this.load(
      relative(folder, join(folder, scene)).split(sep).map(encodeURIComponent).join('/'),
      options,
    );
  }

  async draw(view: View, options: DrawOptions = {}): Promise<Shot> {
    const png = await this.handle.evaluate((easel, given) => easel.draw(given.view, given.options), {
      view,
      options,
    });
    return new Shot(Buffer.from(png, 'base64'));
  }

  /** Runs a function in the page. */
  run<Result, Argument = undefined>(
    action: (easel: EaselPage, argument: Argument) => Result | Promise<Result>,
    argument?: Argument,
  ): Promise<Result> {
    return this.handle.evaluate(
      action as (easel: EaselPage, argument: unknown) => Result,
      argument as unknown,
    );
  }

  close(): Promise<void> {
    return this.browser.close();
  }

  private load(url: string, options: LoadOptions): Promise<void> {
    return this.run((easel, given) => easel.load(given.url, given.options), { url, options });
  }

  private read(path: string): string | Buffer | undefined {
    const given = this.files[path];
    if (given !== undefined)
      return typeof given === 'string' || Buffer.isBuffer(given) ? given : JSON.stringify(given);
    const file = this.folder && join(this.folder, path);
    return file && statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined;
  }
}
