import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, WirePayload } from '../../core/protocol/wire';

const bridge: Bridge = {
  request: (name, args) => ipcRenderer.invoke('kiln:request', name, args),
  listen(listener) {
    ipcRenderer.on('kiln:event', (_event, name: string, payload: WirePayload) => listener(name, payload));
  },
};

contextBridge.exposeInMainWorld('kiln', bridge);
