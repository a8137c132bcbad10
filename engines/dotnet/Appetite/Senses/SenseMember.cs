#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Appetite
{
    /// <summary>A member that has <see cref="SenseAttribute"/>. Reading it neither boxes nor needs generated code.</summary>
    internal sealed class SenseMember
    {
        private const BindingFlags Declared =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        private readonly TypeCode code;
        private readonly MethodInfo? method;
        private readonly int offset;

        private SenseMember(Type owner, MemberInfo member, string name)
        {
            Name = name;
            Key = KeyOf(name);
            Title = $"[Sense] {owner.Name}.{member.Name}";
            var field = member as FieldInfo;
            method = (member as PropertyInfo)?.GetMethod ?? member as MethodInfo;
            var type = field?.FieldType ?? method?.ReturnType;
            var parameters = method?.GetParameters() ?? Array.Empty<ParameterInfo>();
            code = type?.IsEnum == false ? Type.GetTypeCode(type) : TypeCode.Empty;
            TakesTarget = parameters.Length == 1 && parameters[0].ParameterType == typeof(Target);
            bool isNumber = code is TypeCode.Single or TypeCode.Double or TypeCode.Int32 or TypeCode.Boolean;
            if (!isNumber || (parameters.Length > 0 && !TakesTarget) || TakesTarget != name.Contains('.'))
            {
                throw new AppetiteException(
                    Status.BadArgument,
                    $"{Title} must give a float, double, int or bool, and take nothing, or a Target if it is named \"kind.field\"");
            }
            offset = field is null ? 0 : FieldReader.OffsetOf(owner, field);
        }

        public string Name { get; }

        public string Key { get; }

        /// <summary>The member as messages name it.</summary>
        public string Title { get; }

        public bool TakesTarget { get; }

        /// <summary>A name without case or underscores, so that `IsTired` matches `is_tired`.</summary>
        public static string KeyOf(string name) => name.Replace("_", "").ToUpperInvariant();

        /// <summary>A base class's members come first, so that a derived class's replace them.</summary>
        public static SenseMember[] Of(Type owner)
        {
            var members = new List<SenseMember>();
            for (var type = owner; type is not null; type = type.BaseType)
            {
                members.InsertRange(0,
                    from member in type.GetMembers(Declared)
                    let sense = member.GetCustomAttribute<SenseAttribute>(inherit: false)
                    where sense is not null
                    select new SenseMember(owner, member, sense.Name ?? member.Name));
            }
            return members.ToArray();
        }

        public Func<float> Reader(object source) => code switch
        {
            TypeCode.Single => Reader<float>(source, value => value),
            TypeCode.Double => Reader<double>(source, value => (float)value),
            TypeCode.Int32 => Reader<int>(source, value => value),
            _ => Reader<bool>(source, value => value ? 1 : 0),
        };

        public Func<Target, float> TargetReader(object source) => code switch
        {
            TypeCode.Single => TargetReader<float>(source, value => value),
            TypeCode.Double => TargetReader<double>(source, value => (float)value),
            TypeCode.Int32 => TargetReader<int>(source, value => value),
            _ => TargetReader<bool>(source, value => value ? 1 : 0),
        };

        private Func<float> Reader<T>(object source, Func<T, float> convert) where T : unmanaged
        {
            if (method is null)
            {
                return () => convert(FieldReader.Read<T>(source, offset));
            }
            var read = (Func<T>)method.CreateDelegate(typeof(Func<T>), source);
            return () => convert(read());
        }

        private Func<Target, float> TargetReader<T>(object source, Func<T, float> convert)
        {
            var read = (Func<Target, T>)method!.CreateDelegate(typeof(Func<Target, T>), source);
            return target => convert(read(target));
        }
    }
}
