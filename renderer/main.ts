import './kit/styles.css';
import { createPinia, setActivePinia } from 'pinia';
import { createApp } from 'vue';
import type { Bridge } from '../core/protocol/wire';
import { startEditor } from './shell/app/start';
import EditorWindow from './shell/workbench/EditorWindow.vue';

const pinia = createPinia();
const app = createApp(EditorWindow).use(pinia);
setActivePinia(pinia);
// Reported as uncaught, where Vue by itself would only log it.
app.config.errorHandler = (error) => reportError(error);

startEditor((window as Window & typeof globalThis & { kiln: Bridge }).kiln);
app.mount('#app');
