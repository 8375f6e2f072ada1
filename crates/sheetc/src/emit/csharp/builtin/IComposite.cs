namespace GameData.Builtin
{
    /// <summary>A value that may have references inside it.</summary>
    internal interface IComposite
    {
        object?[] Parts();
    }
}
