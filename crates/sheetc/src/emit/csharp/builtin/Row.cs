namespace GameData.Builtin
{
    /// <summary>A row of any table. A row is equal only to itself.</summary>
    public abstract class Row
    {
        internal Row()
        {
        }
    }
}
