namespace UnityEngine
{
    public enum KeyCode { Tab = 9, Space = 32, Q = 113 }

    public enum TouchPhase { Began, Moved, Stationary, Ended, Canceled }

    public struct Touch
    {
        public TouchPhase phase { get; set; }
        public Vector2 position { get; set; }
    }

    public class Input
    {
        internal static bool Held, Down, Cancelled;
        internal static KeyCode? Key;
        internal static Vector2? Finger;
        public static bool mousePresent => true;
        public static bool simulateMouseWithTouches => true;
        internal static Vector3 Mouse;

        public static Vector3 mousePosition
        {
            get => Finger is Vector2 finger ? new Vector3(finger.x, finger.y, 0) : Mouse;
            internal set => Mouse = value;
        }

        public static int touchCount => Finger.HasValue ? 1 : 0;
        public static bool GetMouseButton(int button) => Held || Finger.HasValue;
        public static bool GetMouseButtonDown(int button) => Down;
        public static bool GetKeyDown(KeyCode key) => Key == key;

        public static Touch GetTouch(int index) =>
            new Touch { position = Finger.Value, phase = Cancelled ? TouchPhase.Canceled : TouchPhase.Moved };
    }

    // The same devices, as the Input System package shows them.
    namespace InputSystem
    {
        public enum TouchPhase { None, Began, Moved, Ended, Canceled, Stationary }

        public class Keyboard
        {
            public static Keyboard current { get; } = new Keyboard();
            public Controls.KeyControl tabKey => Of(KeyCode.Tab);
            public Controls.KeyControl qKey => Of(KeyCode.Q);
            public Controls.KeyControl spaceKey => Of(KeyCode.Space);

            private static Controls.KeyControl Of(KeyCode key) =>
                new Controls.KeyControl { wasPressedThisFrame = Input.Key == key };
        }

        public class Mouse
        {
            public static Mouse current { get; } = new Mouse();
            public Controls.Vector2Control position => new Controls.Vector2Control { Value = Input.Mouse };

            // As before version 1.9, the control knows nothing of a click within one frame.
            public Controls.ButtonControl leftButton => new Controls.ButtonControl { isPressed = Input.Held };
        }

        public enum InputActionType { Value, Button }

        public sealed class InputAction
        {
            private readonly string binding;

            public InputAction(string name = null, InputActionType type = default, string binding = null) =>
                this.binding = binding;

            public bool enabled { get; private set; }
            public bool triggered => enabled && binding == "<Mouse>/leftButton" && Input.Down;
            public void Enable() => enabled = true;
        }

        public class Touchscreen
        {
            public static Touchscreen current { get; } = new Touchscreen();
            public Controls.TouchControl primaryTouch => new Controls.TouchControl();
        }

        namespace Controls
        {
            public class Vector2Control
            {
                internal Vector2 Value;
                public Vector2 ReadValue() => Value;
            }

            public class ButtonControl
            {
                public bool isPressed { get; internal set; }
                public bool wasPressedThisFrame { get; internal set; }
            }

            public class KeyControl : ButtonControl { }

            public class TouchPressControl : ButtonControl { }

            public class TouchPhaseControl
            {
                public TouchPhase ReadValue() =>
                    Input.Cancelled ? TouchPhase.Canceled : Input.Finger.HasValue ? TouchPhase.Moved : TouchPhase.Ended;
            }

            public class TouchControl
            {
                public TouchPhaseControl phase => new TouchPhaseControl();
                public TouchPressControl press =>
                    new TouchPressControl { isPressed = phase.ReadValue() == TouchPhase.Moved };
                public Vector2Control position => new Vector2Control { Value = Input.Finger ?? default };
            }
        }
    }
}
