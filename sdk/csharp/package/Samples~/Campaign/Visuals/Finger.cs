#nullable enable
using UnityEngine;
#if ENABLE_INPUT_SYSTEM
using UnityEngine.InputSystem;
#endif

namespace Match3.Sample
{
    /// <summary>
    /// The mouse or the first touch, by whichever of Unity's two input systems the project has switched on.
    /// </summary>
    public static class Finger
    {
#if ENABLE_INPUT_SYSTEM
        public static bool IsDown => Pointer.current != null && Pointer.current.press.isPressed;

        public static Vector3 OnScreen => Pointer.current != null ? Pointer.current.position.ReadValue() : default;
#else
        public static bool IsDown => Input.GetMouseButton(0);

        public static Vector3 OnScreen => Input.mousePosition;
#endif
    }
}
