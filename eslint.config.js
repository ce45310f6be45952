import js from '@eslint/js';
import vue from 'eslint-plugin-vue';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { layers } from './scripts/lint/layers.js';

export default defineConfig(
  { ignores: ['out', 'dist', 'test-results', 'fixtures'] },
  js.configs.recommended,
  ts.configs.recommended,
  vue.configs['flat/essential'],
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'vue/no-v-html': 'error',
    },
  },
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: globals.node } },
  {
    files: ['**/*.vue'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    // The type check knows the globals.
    rules: { 'no-undef': 'off' },
  },
  {
    // The typings of some portable libraries declare Node's globals, so the type check lets them pass.
    files: ['core/**/*.ts'],
    rules: { 'no-restricted-globals': ['error', 'Buffer', 'process', 'require', 'setImmediate'] },
  },
  {
    files: ['{core,electron,renderer}/**/*.{ts,vue}'],
    plugins: { kiln: { rules: { layers } } },
    rules: { 'kiln/layers': 'error' },
  },
);
