using UnityEngine;

namespace Pickwise
{
    /// <summary>
    /// The mouse or the first finger, from whichever input system the project has turned on. A click within one frame
    /// counts as held.
    /// </summary>
    internal readonly struct ScreenInput
    {
        /// <summary>Null when there is no such device, or no finger.</summary>
        public readonly Vector2? Position;

        public readonly bool Held;

        /// <summary>The system took the finger away, as for a gesture of its own, so this was no tap.</summary>
        public readonly bool Cancelled;

        private ScreenInput(Vector2? position, bool held, bool cancelled = false) =>
            (Position, Held, Cancelled) = (position, held, cancelled);

        /// <summary>The old Input makes a mouse of a finger, which must not count where a pointer reads that.</summary>
        public static ScreenInput Mouse(bool fingersAreRead)
        {
#if ENABLE_INPUT_SYSTEM && PICKWISE_INPUT_SYSTEM
            var mouse = UnityEngine.InputSystem.Mouse.current;
            bool clicked = WasPressed(ref click, "<Mouse>/leftButton");
            return mouse == null ? default
                : new ScreenInput(mouse.position.ReadValue(), clicked || mouse.leftButton.isPressed);
#elif ENABLE_LEGACY_INPUT_MANAGER
            bool held = Input.GetMouseButton(0) || Input.GetMouseButtonDown(0);
            bool isFinger = fingersAreRead && Input.simulateMouseWithTouches && Input.touchCount > 0;
            return Input.mousePresent && !isFinger ? new ScreenInput((Vector2)Input.mousePosition, held) : default;
#else
            return default;
#endif
        }

        public static ScreenInput Finger()
        {
#if ENABLE_INPUT_SYSTEM && PICKWISE_INPUT_SYSTEM
            var touch = UnityEngine.InputSystem.Touchscreen.current?.primaryTouch;
            bool tapped = WasPressed(ref tap, "<Touchscreen>/primaryTouch/press");
            return touch == null ? default
                : touch.phase.ReadValue() == UnityEngine.InputSystem.TouchPhase.Canceled ? Taken
                : tapped || touch.press.isPressed ? new ScreenInput(touch.position.ReadValue(), true) : default;
#elif ENABLE_LEGACY_INPUT_MANAGER
            return Input.touchCount == 0 ? default
                : Input.GetTouch(0).phase == TouchPhase.Canceled ? Taken
                : new ScreenInput(Input.GetTouch(0).position, true);
#else
            return default;
#endif
        }

        private static ScreenInput Taken => new ScreenInput(null, false, true);

#if ENABLE_INPUT_SYSTEM && PICKWISE_INPUT_SYSTEM
        private static UnityEngine.InputSystem.InputAction click, tap;

        // Before version 1.9, a control does not know of a press that ended within the frame. An action does.
        private static bool WasPressed(ref UnityEngine.InputSystem.InputAction action, string control)
        {
            action ??= new UnityEngine.InputSystem.InputAction(
                type: UnityEngine.InputSystem.InputActionType.Button, binding: control);
            if (!action.enabled)
            {
                action.Enable();
            }
            return action.triggered;
        }
#endif
    }
}
