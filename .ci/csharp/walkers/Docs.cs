using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Xml.Linq;

/// <summary>The compiled doc comments, which say what each member is called in the sheets.</summary>
internal static class Docs
{
    private static readonly Dictionary<string, XElement> Origins = XDocument.Load("Catalogs.xml")
        .Descendants("member")
        .ToDictionary(
            member => member.Attribute("name")!.Value,
            member => member.Element("remarks") ?? member.Element("summary") ?? member);

    public static string FullName(Type type) => type.FullName!.Replace('+', '.');

    public static string Name(Type type) => Names(Origins[$"T:{FullName(type)}"]).Single();

    public static string Name(PropertyInfo property) => Names(Origin(property)).Single();

    public static bool StartsWith(PropertyInfo property, string words) => Origin(property).Value.StartsWith(words);

    /// <summary>The columns that a table's <c>Get</c> takes, if it has one.</summary>
    public static string[] Key(Type table) => Origins
        .Where(origin => origin.Key.StartsWith($"M:{FullName(table)}.Get("))
        .SelectMany(origin => Names(origin.Value))
        .ToArray();

    private static XElement Origin(PropertyInfo property) =>
        Origins[$"P:{FullName(property.DeclaringType!)}.{property.Name}"];

    private static IEnumerable<string> Names(XElement sentence) => sentence.Elements("c").Select(name => name.Value);
}
