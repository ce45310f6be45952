import { ref } from 'vue';

/** Whether the welcome screen covers an open project. With none open, it always shows. */
export const welcomeShown = ref(false);
