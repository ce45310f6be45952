import { contextBridge, ipcRenderer, webUtils } from 'electron';

// Both directions carry one JSON string, which crosses far faster than the objects it describes.
contextBridge.exposeInMainWorld('kiln', {
  request: (message: string): Promise<string> => ipcRenderer.invoke('kiln:request', message),
  onEvent(listener: (message: string) => void): void {
    ipcRenderer.on('kiln:event', (_event, message: string) => listener(message));
  },
  pathForFile: (file: File): string => webUtils.getPathForFile(file),
});
