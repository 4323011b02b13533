// Node has no FileReader. This is as much of one as the store uses.
globalThis.FileReader ??= class {
  async readAsArrayBuffer(blob) {
    try {
      this.result = await blob.arrayBuffer();
    } catch (error) {
      this.error = error;
      return this.onerror();
    }
    this.onload();
  }
};
