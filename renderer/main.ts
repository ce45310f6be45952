import './kit/styles.css';
import { createApp } from 'vue';
import type { Bridge } from '../core/protocol/wire';
import { applyTheme } from './kit/theme';
import EditorWindow from './shell/workbench/EditorWindow.vue';
import { startEditor } from './start';

applyTheme();
const { pinia } = startEditor((window as Window & typeof globalThis & { kiln: Bridge }).kiln);
const app = createApp(EditorWindow).use(pinia);
// Reported as uncaught, where Vue by itself would only log it.
app.config.errorHandler = (error) => reportError(error);
app.mount('#app');
