// What the sample's visuals use of Unity, declared as in its Scripting API so that they compile. None of it does
// anything.
using System;

namespace UnityEngine
{
    public enum TextAnchor { MiddleCenter }

    public sealed class SerializeField : Attribute { }

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public sealed class CreateAssetMenuAttribute : Attribute
    {
        public string menuName { get; set; }
    }

    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static implicit operator Vector3(Vector2 v) => new(v.x, v.y, 0);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public struct Quaternion
    {
        public static Quaternion identity => default;
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) { }
    }

    public struct Color
    {
        public Color(float r, float g, float b, float a = 1) { }
    }

    public class Object
    {
        public static T Instantiate<T>(T original, Transform parent) where T : Object => original;
        public static void Destroy(Object obj) { }
    }

    public class ScriptableObject : Object { }

    public class Component : Object
    {
        public Transform transform { get; }
        public GameObject gameObject { get; }
        public T GetComponent<T>() => default;
    }

    public class MonoBehaviour : Component { }

    public sealed class GameObject : Object
    {
        public GameObject(string name) { }
        public Transform transform { get; }
        public T AddComponent<T>() where T : Component => default;
        public void SetActive(bool value) { }
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public Vector3 localPosition { get; set; }
        public Vector3 localScale { get; set; }
        public void SetParent(Transform parent, bool worldPositionStays) { }
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) { }
    }

    public sealed class Camera : Component
    {
        public static Camera main { get; }
        public bool orthographic { get; set; }
        public float orthographicSize { get; set; }
        public float aspect { get; set; }
        public Vector3 ScreenToWorldPoint(Vector3 position) => position;
        public Vector3 WorldToScreenPoint(Vector3 position) => position;
    }

    public sealed class Texture2D : Object
    {
        public static Texture2D whiteTexture { get; }
        public int width { get; }
        public int height { get; }
    }

    public sealed class Sprite : Object
    {
        public static Sprite Create(Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit) => default;
    }

    public sealed class SpriteRenderer : Component
    {
        public Sprite sprite { get; set; }
        public Color color { get; set; }
        public int sortingOrder { get; set; }
    }

    public sealed class GUISkin
    {
        public GUIStyle label { get; set; }
    }

    public sealed class GUIStyle
    {
        public GUIStyle(GUIStyle other) { }
        public TextAnchor alignment { get; set; }
        public bool richText { get; set; }
        public int fontSize { get; set; }
    }

    public static class Input
    {
        public static Vector3 mousePosition { get; }
        public static bool GetMouseButton(int button) => false;
    }

    public static class Mathf
    {
        public static float Max(float a, float b) => a;
    }

    public static class Screen
    {
        public static int width { get; }
        public static int height { get; }
    }

    public static class Time
    {
        public static float deltaTime { get; }
    }
}

namespace UnityEngine.InputSystem
{
    public class Pointer
    {
        public static Pointer current { get; }
        public ButtonControl press { get; }
        public Vector2Control position { get; }
    }

    public class ButtonControl
    {
        public bool isPressed { get; }
    }

    public class Vector2Control
    {
        public Vector2 ReadValue() => default;
    }
}
