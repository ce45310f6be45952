export { ManualClock, millisecondClock, type Clock } from './clock';
export { Engine, LifecycleError, type EngineState, type Simulation } from './engine';
export { FixedStepper, type Frame, type TimeOptions, type TimeScale } from './stepper';
