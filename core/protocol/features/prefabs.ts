export const requests = {};

export const events = {};
