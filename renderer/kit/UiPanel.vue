<template>
  <div class="ui-panel">
    <div v-if="$slots.toolbar" class="ui-panel-toolbar"><slot name="toolbar" /></div>
    <div class="ui-panel-body"><slot /></div>
  </div>
</template>

<style scoped>
.ui-panel {
  display: flex;
  flex-direction: column;
  height: 100%;
}
.ui-panel-toolbar {
  display: flex;
  flex: none;
  align-items: center;
  gap: var(--space-1);
  height: 36px;
  padding: 0 var(--space-2);
}
.ui-panel-body {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow: auto;
}
</style>
