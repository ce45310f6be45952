import './ui/styles.css';
import { createPinia } from 'pinia';
import { createApp } from 'vue';
import { UiHost } from './ui';

createApp(UiHost).use(createPinia()).mount('#app');
