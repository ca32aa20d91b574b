// Follows the selectors. The data comes from page.c, and plot() draws what plot.c does.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [form, figure, tip] = ['selectors', 'chart', 'tip'].map(id => document.getElementById(id));
const unique = items => [...new Set(items)];
const least = numbers => numbers.reduce((a, b) => Math.min(a, b), Infinity);
const most = numbers => numbers.reduce((a, b) => Math.max(a, b), -Infinity);
const fixed = number => number.toFixed(1);
const WIDTH = 480, HEIGHT = 300, LEFT = 62, RIGHT = 470, TOP = 8, BOTTOM = 260, CHARACTER = 8;

function frameOf(chart, lines) {
  const points = lines.flatMap(line => line.points);
  const used = unique(points.map(([place]) => place)).sort((a, b) => a - b);
  const at = used.map((place, i) => chart.even ? i : chart.places[place][1]);
  const width = at.at(-1) - at[0], margin = chart.even || !width ? 0.5 : width / 16;
  const x = new Map(used.map((place, i) =>
    [place, LEFT + (at[i] - at[0] + margin) / (width + 2 * margin) * (RIGHT - LEFT)]));
  const labelWidth = CHARACTER * (1 + most(used.map(place => chart.places[place][0].length)));
  const slanted = chart.even && labelWidth * used.length > RIGHT - LEFT;
  const bottom = BOTTOM - (slanted ? Math.min(100, labelWidth / 2) : 0);
  const up = chart.share ? Number : Math.log10;
  const values = [chart.guide, ...points.map(point => point[2])].filter(Boolean).map(up);
  const spread = most(values) - least(values), room = Math.max(spread / 25, (1 - spread) / 2);
  const low = chart.share ? 0 : least(values) - room;
  const high = chart.share ? 1.05 * most(values) : most(values) + room;
  const y = value => bottom - (up(value) - low) / (high - low) * (bottom - TOP);
  return {x, y, low, high, bottom, labelWidth, slanted};
}

function axes(chart, {x, y, low, high, bottom, labelWidth, slanted}) {
  let text = '', last = -Infinity, ticks = [];
  for (const [place, at] of x) {
    if (at - last < (slanted ? 20 : labelWidth)) continue;
    last = at;
    text += `<path d="M${fixed(at)} ${TOP}V${bottom}" stroke="#e4e4e4"/><text transform="` +
      `translate(${fixed(at)} ${bottom + (slanted ? 12 : 17)})rotate(${slanted ? -40 : 0})" ` +
      `text-anchor="${slanted ? 'end' : 'middle'}">${chart.places[place][0]}</text>`;
  }
  for (let multiple = 0; chart.share && multiple < 20; multiple += 2)
    ticks.push([multiple, Math.floor(Math.log10(high / 2))]);
  for (let power = Math.floor(low); !chart.share && power <= high; power++)
    if (power % Math.ceil((high - low) / 8) == 0)
      ticks.push(...(high - low < 3 ? [1, 2, 5] : [1]).map(multiple => [multiple, power]));
  for (const [multiple, power] of ticks) {
    const label = `${multiple}e${power}`, at = y(Number(label));
    if (at >= TOP && at <= bottom)
      text += `<path d="M${LEFT} ${fixed(at)}H${RIGHT}" stroke="#e4e4e4"/><text x="${LEFT - 4}" ` +
        `y="${fixed(at + 4)}" text-anchor="end">${power >= -3 && power <= 4 ? +label : label}</text>`;
  }
  return text + `<path d="M${LEFT} ${TOP}V${bottom}H${RIGHT}" fill="none" stroke="#666"/>` +
    `<text x="${(LEFT + RIGHT) / 2}" y="${HEIGHT - 5}" text-anchor="middle">${chart.across}</text>` +
    `<text transform="translate(13 ${(TOP + bottom) / 2})rotate(-90)" text-anchor="middle">` +
    `${chart.axis}</text>`;
}

// Without a look, it is the guide.
const stroke = (look, path) => !look ? `<path class="guide" stroke="#bbb" stroke-width="3" d="${path}"/>` :
  `<path fill="none" stroke="${look.colour}" stroke-width="1.6"` +
  `${look.dashed ? ' stroke-dasharray="5 3"' : ''} d="${path}"/>`;
const marker = (look, place, rest = '') => `<path d="M${place}${look.marker}" fill="${look.colour}"${rest}/>`;
const sample = (look, x, y) => stroke(look, `M${x} ${y}h32`) + (look ? marker(look, `${x + 16} ${y}`) : '');
const figureOf = value => value >= 100 && value < 1e15 ? value.toFixed(0) : value.toPrecision(3);

function curve(chart, {x, y}, line) {
  const look = series[line.series], spot = (place, value) => `${fixed(x.get(place))} ${fixed(y(value))}`;
  const bands = [[]];
  let trace = '', markers = '', joined = false;
  for (const [place, row, value, low, high] of line.points) {
    if (low && high) bands.at(-1).push([spot(place, high), spot(place, low)]);
    else bands.push([]);
    if (value) {
      const range = low && high ? ` (${figureOf(low)} to ${figureOf(high)})` : '';
      trace += (joined ? 'L' : 'M') + spot(place, value);
      markers += marker(look, spot(place, value),
        ` class="point" data-tip="${line.name}: ${figureOf(value)}${range} ${chart.axis}. ${notes[row]}"`);
    }
    joined = value > 0;
  }
  const outline = bands.filter(band => band.length).map(band =>
    'M' + [...band.map(ends => ends[0]), ...band.map(ends => ends[1]).reverse()].join('L')).join('');
  return `<g data-series="${line.series}"><path fill="${look.colour}" stroke="${look.colour}" ` +
    `opacity="0.15" d="${outline}"/>${stroke(look, trace)}${markers}</g>`;
}

function plot(chart, lines) {
  if (!lines.length) return '';
  const frame = frameOf(chart, lines);
  return axes(chart, frame) + `<svg width="${WIDTH}" height="${frame.bottom}">` +
    (chart.guide ? stroke(null, `M${LEFT} ${fixed(frame.y(chart.guide))}H${RIGHT}`) : '') +
    lines.map(line => curve(chart, frame, line)).reverse().join('') + '</svg>';
}

function captionOf({chart, offered, lines}) {
  const drawn = lines.concat(chart.against ?? []);
  return (lines.length < offered.length ? `${lines.length} of ${offered.length} series. ` : '') +
    factNames.map((name, fact) => {
      const told = unique(drawn.map(line => series[line.series].facts[fact])).filter(Boolean);
      return told.length ? `${name}: ${told.join('; ')}. ` : '';
    }).join('') + 'Drawn by fftcompare.';
}

// What the reader last chose holds wherever it is on offer.
const wanted = {}, switched = new Map();
let view;

function offer(name, options, fallback) {
  const select = form[name], chosen = options.includes(wanted[name]) ? wanted[name] : fallback;
  select.options.length = 0;
  select.insertAdjacentHTML('beforeend', options.map(option => `<option>${option}</option>`).join(''));
  select.selectedIndex = options.indexOf(chosen);
  select.disabled = options.length < 2;
  select.offered = options;
  return chosen;
}

// Each selector offers what those before it leave. The fullest chart stands in for what is not there.
function chooseChart() {
  let left = charts.filter(chart => chart.workload == form.Workload.value);
  for (const name of ['Measure', 'Sizes', 'Batch']) {
    const key = name.toLowerCase();
    const best = name == 'Measure' ? left[0] : left.reduce((a, b) => b.merit >= a.merit ? b : a, left[0]);
    const chosen = offer(name, unique(left.map(chart => chart[key])), best?.[key]);
    left = left.filter(chart => chart[key] == chosen);
  }
  return left[0];
}

function redraw() {
  const {chart, offered, leaders} = view;
  view.lines = offered.filter(line => switched.get(line.series) ?? leaders.includes(line));
  document.getElementById('plot').innerHTML = plot(chart, view.lines);
  document.getElementById('caption').innerHTML = captionOf(view);
  for (const box of all('.legend input')) box.checked = view.lines.some(line => line.series == box.value);
}

function show() {
  const chart = chooseChart(), lines = chart?.lines ?? [];
  for (const part of all('[data-workload]')) part.hidden = part.dataset.workload != form.Workload.value;
  const rows = all('[data-workload]:not([hidden]) tr[data-series]');
  const present = [...rows.map(row => row.dataset), ...lines].map(item => series[item.series].hardware);
  const kinds = unique(present), everything = kinds.length == 1 ? kinds[0] : 'all hardware';
  const hardware = offer('Hardware', unique([everything, ...kinds]), everything);
  const isChosen = item => hardware == everything || series[item.series].hardware == hardware;
  for (const row of rows) row.hidden = !isChosen(row.dataset);
  const bars = rows.filter(row => !row.hidden).flatMap(row => all('.bar svg', row));
  const end = most(bars.map(bar => bar.dataset.end)) / 0.99;
  for (const bar of bars) bar.setAttribute('viewBox', `0 0 ${end} 10`);
  const offered = lines.filter(isChosen);
  if (!offered.length) return figure.innerHTML = '<p>There is nothing to draw for this choice.</p>';
  const title = `${chart.measure}: ${form.Workload.selectedOptions[0].innerHTML}; ${chart.sizes}, ${chart.batch}`;
  const foremost = [...offered].sort((a, b) => b.leading - a.leading).slice(0, mostLines);
  const leaders = offered.filter(line => foremost.includes(line));
  const rest = offered.filter(line => !foremost.includes(line));
  view = {chart, offered, leaders, title};
  const entry = (look, name) => `<svg viewBox="0 0 32 12">${sample(look, 0, 6)}</svg>${name}</label>`;
  const switches = lines => lines.map(line => `<label data-series="${line.series}">` +
    `<input type="checkbox" value="${line.series}">${entry(series[line.series], line.name)}`).join('');
  figure.innerHTML = `<figcaption>${title}</figcaption>` +
    `<svg id="plot" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${chart.axis}"></svg>` +
    `<div class="legend">${switches(leaders)}${chart.guide ? '<label>' + entry(null, chart.guideName) : ''}</div>` +
    (rest.length ? `<details${rest.some(line => switched.get(line.series)) ? ' open' : ''}><summary>` +
      `${rest.length} more series</summary><div class="legend">${switches(rest)}</div></details>` : '') +
    '<p id="caption"></p>' +
    '<button value="svg">Save as SVG</button> <button value="png">Save as PNG</button>';
  redraw();
}

// The chart as it is shown, with its title, legend and caption, as a file of its own.
function picture() {
  const {chart, lines, title} = view, holder = document.createElement('div');
  let y = 6;
  const wrapped = (text, x, room, step, style) => text.match(RegExp(`\\S.{0,${room}}(?= |$)|\\S+`, 'g'))
    .map(part => `<text x="${x}" y="${y += step}" ${style}>${part}</text>`).join('');
  const entry = (look, name) => sample(look, 24, y + 12) + wrapped(name, LEFT, 64, 16, '');
  let body = wrapped(title, 12, 66, 16, 'font-weight="bold"');
  body += `<g transform="translate(0 ${y + 6})">${plot(chart, lines)}</g>`;
  y += HEIGHT + 6;
  body += lines.map(line => entry(series[line.series], line.name)).join('');
  body += chart.guide ? entry(null, chart.guideName) : '';
  y += 8;
  body += wrapped(captionOf(view), 12, 80, 13, 'font-size="10" fill="#555"');
  holder.innerHTML = `<svg viewBox="0 0 ${WIDTH} ${y += 12}" width="${2 * WIDTH}" height="${2 * y}" ` +
    'font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#222">' +
    `<rect width="${WIDTH}" height="${y}" fill="#fff"/>${body}</svg>`;
  return 'data:image/svg+xml,' + encodeURIComponent(new XMLSerializer().serializeToString(holder.firstChild));
}

function save(type) {
  const download = href =>
    Object.assign(document.createElement('a'), {href, download: `fftcompare-chart.${type}`}).click();
  if (type == 'svg') return download(picture());
  const image = Object.assign(new Image(), {src: picture(), onload() {
    const canvas = Object.assign(document.createElement('canvas'), {width: 2 * image.width, height: 2 * image.height});
    canvas.getContext('2d').drawImage(image, 0, 0, canvas.width, canvas.height);
    download(canvas.toDataURL());
  }});
}

form.addEventListener('change', ({target}) => {
  wanted[target.name] = target.offered?.[target.selectedIndex];
  show();
});
figure.addEventListener('change', ({target}) => {
  switched.set(Number(target.value), target.checked);
  redraw();
});
figure.addEventListener('click', ({target}) => target.matches('button') && save(target.value));
addEventListener('scroll', () => tip.hidden = true);
addEventListener('pointerover', ({target, clientX, clientY}) => {
  const pointed = target.closest('[data-series]')?.dataset.series, curves = all('#plot g');
  const drawn = curves.some(curve => curve.dataset.series == pointed);
  for (const curve of curves) curve.classList.toggle('faint', drawn && curve.dataset.series != pointed);
  tip.textContent = target.dataset.tip ?? '';
  tip.hidden = !tip.textContent;
  tip.style.left = '0';
  const room = document.documentElement.clientWidth - tip.offsetWidth - 4;
  tip.style.left = Math.max(0, Math.min(clientX + 12, room)) + 'px';
  tip.style.top = Math.max(0, clientY - tip.offsetHeight - 12) + 'px';
});

const first = charts.find(chart => chart.first);
Object.assign(wanted, {Measure: first?.measure, Sizes: first?.sizes, Batch: first?.batch});
form.hidden = !form.Workload.length;
show();
